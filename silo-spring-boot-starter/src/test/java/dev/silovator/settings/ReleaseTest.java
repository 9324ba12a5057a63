package dev.silovator.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseTest {
  @TempDir Path folder;

  @Test
  void aChangeInALibraryBesideAnExtractedJarMakesANewRelease() throws IOException {
    File application = jar("app.jar", "the%20model.jar absent.jar", "main");
    jar("the model.jar", "", "one");
    String before = Release.of(application);

    jar("the model.jar", "", "two");
    assertThat(Release.of(application)).isNotEqualTo(before);

    jar("the model.jar", "", "one");
    assertThat(Release.of(application)).isEqualTo(before);
  }

  private File jar(String name, String classPath, String content) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    Path file = folder.resolve(name);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      out.putNextEntry(new JarEntry("Code.class"));
      out.write(content.getBytes(UTF_8));
    }
    return file.toFile();
  }
}
