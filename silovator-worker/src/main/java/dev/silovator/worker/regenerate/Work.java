package dev.silovator.worker.regenerate;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.silovator.events.AmqpNames;
import dev.silovator.schema.Hashes;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/**
 * A prompt to build some documents. Losing one costs only time: their marks are the truth.
 *
 * @param epoch the matcher's epoch
 * @param silo the silo's name
 * @param keys spelt keys, of the version that the receiver knows
 */
public record Work(long epoch, String silo, List<String> keys) {

  /** Returns the queue of the workers that know exactly these silo versions. */
  public static String queue(AmqpNames names, List<String> versionedNames) {
    return names.work()
        + "."
        + HexFormat.of().toHexDigits((int) Hashes.of(String.join(",", versionedNames)));
  }

  /** Declares such a queue, which goes away an hour after its last worker. */
  public static AMQP.Queue.DeclareOk declare(Channel channel, String queue) throws IOException {
    return channel.queueDeclare(
        queue, true, false, false, Map.of("x-queue-type", "quorum", "x-expires", 3_600_000));
  }

  public byte[] encode() {
    return JsonMapper.shared().writeValueAsBytes(this);
  }

  static Work decode(byte[] bytes) {
    return JsonMapper.shared().readValue(bytes, Work.class);
  }
}
