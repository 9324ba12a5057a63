package dev.silovator.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.schema.Hashes;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.springframework.boot.system.ApplicationHome;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Names the running build, so that neither an ETag nor a document outlives the code that made it.
 */
public final class Release {
  private static final Supplier<Optional<String>> OF_JARS = SingletonSupplier.of(Release::ofJars);

  private Release() {}

  /** Equal on instances that run the same jar. From a folder of classes, new with each start. */
  public static String of(SiloProperties settings) {
    return settings.release() != null
        ? settings.release()
        : OF_JARS.get().orElseGet(() -> UUID.randomUUID().toString());
  }

  private static Optional<String> ofJars() {
    File executable = new ApplicationHome().getSource();
    List<File> jars = executable != null ? List.of(executable) : classPath();
    return !jars.isEmpty() && jars.stream().allMatch(File::isFile)
        ? Optional.of(
            Long.toHexString(
                Hashes.of(jars.stream().map(Release::of).collect(Collectors.joining()))))
        : Optional.empty();
  }

  /** In a container, the class path is the container's and says nothing of the application. */
  private static List<File> classPath() {
    return ClassLoader.getSystemClassLoader().equals(Release.class.getClassLoader())
        ? Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(File::new)
            .toList()
        : List.of();
  }

  /** An extracted Spring Boot jar holds its libraries by name only, so those count too. */
  static String of(File source) {
    try (JarFile jar = new JarFile(source, false)) {
      StringBuilder contents = new StringBuilder(contents(jar));
      Manifest manifest = jar.getManifest();
      String libraries =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String library : StringUtils.tokenizeToStringArray(libraries, " ")) {
        File file = new File(source.getParentFile(), StringUtils.uriDecode(library, UTF_8));
        if (file.isFile()) {
          try (ZipFile beside = new ZipFile(file)) {
            contents.append(Hashes.of(contents(beside)));
          }
        }
      }
      return Long.toHexString(Hashes.of(contents.toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String contents(ZipFile jar) {
    return jar.stream()
        .map(entry -> entry.getName() + entry.getCrc())
        .collect(Collectors.joining());
  }
}
