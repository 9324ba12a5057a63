package dev.silovator.deploy;

import dev.silovator.servers.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** docker-compose.yml as Compose reads it when no variable is set. */
final class ComposeFile {
  private final JsonNode services;

  ComposeFile() {
    String text = read("docker-compose.yml").replaceAll("\\$\\{\\w+:-([^}]*)}", "$1");
    Object tree = new Yaml().load(text);
    services = JsonMapper.shared().valueToTree(tree).required("services");
  }

  static String read(String pathInRepository) {
    try {
      return Files.readString(Checkout.root().resolve(pathInRepository));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> names() {
    return List.copyOf(services.propertyNames());
  }

  /** Returns the service's image, or the base image of the Dockerfile stage that it builds. */
  String image(String service) {
    JsonNode definition = services.required(service);
    return definition.has("image")
        ? definition.required("image").asString()
        : new Dockerfile().getBaseImage(definition.required("build").required("target").asString());
  }

  List<String> list(String service, String key) {
    return services.required(service).path(key).valueStream().map(JsonNode::asString).toList();
  }

  Map<String, String> environment(String service) {
    Map<String, String> variables = new LinkedHashMap<>();
    services
        .required(service)
        .path("environment")
        .forEachEntry((name, value) -> variables.put(name, value.asString("")));
    return variables;
  }
}
