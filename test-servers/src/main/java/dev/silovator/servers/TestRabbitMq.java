package dev.silovator.servers;

import java.util.List;

/** A RabbitMQ broker of one node, with no plugins. */
public final class TestRabbitMq extends TestServer {
  TestRabbitMq(Engine engine) {
    super(engine, Product.RABBITMQ, List.of());
  }

  public String uri() {
    return "amqp://" + authority();
  }

  /** Runs rabbitmqctl and returns its output, or throws that output if it fails. */
  public String ctl(String... arguments) {
    return engine.rabbitmqctl(List.of(arguments));
  }
}
