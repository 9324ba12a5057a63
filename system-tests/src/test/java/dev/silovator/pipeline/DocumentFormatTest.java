package dev.silovator.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.io.IOException;
import java.util.Set;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

/** Pins the layout of a stored document, which every later release has to open. */
class DocumentFormatTest {
  private static final Set<String> VARYING =
      Set.of("epoch", "at", "dirtyAt", "cleanThrough", "revision", "cost", "cause");

  @Test
  void aDocumentAtRestIsAsInTheGoldenFile() throws IOException {
    try (Deployment on = Gigs.deploy()) {
      Node node = on.both();
      node.tester().awaitDrained();
      long artist = Gigs.add(on, "artist", "Low Tide");
      await()
          .until(() ->
              on.stored(ArtistCard.SILO, artist, "name") != null
                  && on.document(ArtistCard.SILO, artist).getBoolean("checked"));

      Document document = on.document(ArtistCard.SILO, artist);
      // Only there if the build happened to be slow.
      document.remove("notBefore");
      VARYING.forEach(name -> document.put(name, document.get(name).getClass().getSimpleName()));
      document.put("deps", document.getList("deps", Long.class).size() + " of Long");

      assertThat(document)
          .isEqualTo(
              Document.parse(
                  new ClassPathResource("golden/document.json").getContentAsString(UTF_8)));
    }
  }
}
