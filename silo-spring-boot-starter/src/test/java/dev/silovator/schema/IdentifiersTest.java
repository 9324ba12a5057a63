package dev.silovator.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.TestServers;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** Compares with the server, for every character that an identifier can have. */
class IdentifiersTest {
  private static final String CHARACTERS =
      new String(
          IntStream.rangeClosed(1, 0xFFFF)
              .filter(code -> !Character.isSurrogate((char) code))
              .toArray(),
          0,
          0xFFFF - 0x800);

  private final JdbcTemplate jdbc =
      new JdbcTemplate(TestServers.shared().mysql().newDatabase("identifiers").dataSource());

  @Test
  void foldsCaseAsServerDoes() {
    String expected =
        jdbc.queryForObject("select lower(convert(? using utf8mb3))", String.class, CHARACTERS);

    assertThat(Identifiers.foldCase(CHARACTERS).toCharArray()).isEqualTo(expected.toCharArray());
  }

  @Test
  void equatesRoutineNamesThatServerEquates() {
    byte[] weights =
        jdbc.queryForObject(
            "select weight_string(convert(? using utf8mb3) collate utf8mb3_general_ci)",
            byte[].class,
            CHARACTERS);

    Map<Character, String> firstNameByWeight = new HashMap<>();
    for (int i = 0; i < CHARACTERS.length(); i++) {
      String name = CHARACTERS.substring(i, i + 1);
      String first =
          firstNameByWeight.computeIfAbsent(ByteBuffer.wrap(weights).getChar(2 * i), _ -> name);
      assertThat(name).usingComparator(Identifiers.ROUTINE_ORDER).isEqualTo(first);
    }
  }
}
