package dev.silovator.autoconfigure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import dev.silovator.broker.Broker;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Store;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.connection.AbstractConnectionFactory;
import org.springframework.amqp.rabbit.connection.RabbitConnectionFactoryBean;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.service.connection.ConnectionDetails;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.mongodb.autoconfigure.MongoProperties;
import org.springframework.boot.mongodb.autoconfigure.PropertiesMongoConnectionDetails;
import org.springframework.boot.rabbitmq.autoconfigure.RabbitConnectionFactoryBeanConfigurer;
import org.springframework.boot.rabbitmq.autoconfigure.RabbitProperties;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.Environment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Finds MongoDB and RabbitMQ: by the {@code silo.*} URIs, else by the application's {@link
 * ConnectionDetails} beans, else by the {@code spring.*} settings as Spring Boot reads them.
 *
 * <p>The jar has a relocated copy of Boot's property classes, because Boot's modules themselves
 * would give the application clients and health indicators. The application's beans are therefore
 * of other types than the ones imported here, and are read by property name.
 */
public final class Servers {
  private final SiloProperties settings;
  private final Environment environment;
  private final ListableBeanFactory beans;

  public Servers(SiloProperties settings, Environment environment, ListableBeanFactory beans) {
    this.settings = settings;
    this.environment = environment;
    this.beans = beans;
  }

  public Store store() {
    String ownUri = settings.mongodb().uri();
    Object details = ownUri == null ? findConnectionDetails("MongoConnectionDetails") : null;
    if (details == null) {
      details = new PropertiesMongoConnectionDetails(bindMongoProperties(ownUri), findSslBundles());
    }
    ConnectionString uri;
    try {
      uri = (ConnectionString) requireNonNull(readProperty(details, "connectionString"));
    } catch (IllegalArgumentException _) {
      // Without the cause, whose message may show the password.
      throw new Misconfigured(
          "The MongoDB address is not valid; use mongodb://USER:PASSWORD@HOST:PORT/DATABASE.");
    }
    MongoClientSettings.Builder client = MongoClientSettings.builder().applyConnectionString(uri);
    if (readProperty(details, "sslBundle") instanceof SslBundle bundle) {
      client.applyToSslSettings(ssl -> ssl.enabled(true).context(bundle.createSslContext()));
    }
    String database = requireNonNullElse(uri.getDatabase(), settings.name());
    return new Store(
        client.build(),
        ownUri != null ? database : environment.getProperty("spring.mongodb.database", database),
        settings);
  }

  public Broker broker() {
    String ownUri = settings.rabbitmq().uri();
    Object details = ownUri == null ? findConnectionDetails("RabbitConnectionDetails") : null;
    AbstractConnectionFactory applicationFactory =
        details == null
            ? null
            : beans.getBeanProvider(AbstractConnectionFactory.class).getIfUnique();
    if (details == null || applicationFactory == null) {
      return createBroker(bindRabbitProperties(ownUri));
    }
    List<?> addresses = (List<?>) requireNonNull(readProperty(details, "addresses"));
    return new Broker(
        applicationFactory.getRabbitConnectionFactory(),
        addresses.stream()
            .map(DirectFieldAccessor::new)
            .map(address ->
                new Address(
                    (String) address.getPropertyValue("host"),
                    (Integer) requireNonNull(address.getPropertyValue("port"))))
            .toList(),
        settings);
  }

  private MongoProperties bindMongoProperties(@Nullable String ownUri) {
    MongoProperties properties =
        ownUri != null
            ? new MongoProperties()
            : Binder.get(environment).bindOrCreate("spring.mongodb", MongoProperties.class);
    if (ownUri != null) {
      properties.setUri(ownUri);
    }
    properties.setDatabase(requireNonNullElse(properties.getDatabase(), settings.name()));
    return properties;
  }

  @SuppressWarnings("removal") // The copy of the class in the jar is of a fixed version.
  private RabbitProperties bindRabbitProperties(@Nullable String ownUri) {
    try {
      if (ownUri == null) {
        return Binder.get(environment).bindOrCreate("spring.rabbitmq", RabbitProperties.class);
      }
      RabbitProperties properties = new RabbitProperties();
      properties.setAddresses(List.of(StringUtils.tokenizeToStringArray(ownUri, ",")));
      if (properties.getSsl().determineEnabled()) {
        properties.getSsl().setBundle(environment.getProperty("spring.rabbitmq.ssl.bundle"));
      }
      return properties;
    } catch (BindException | IllegalArgumentException | IllegalStateException _) {
      // Without the cause, whose message may show the password.
      throw new Misconfigured(
          "The RabbitMQ settings are not valid; give the address as amqp://USER:PASSWORD@HOST:PORT/VHOST.");
    }
  }

  @SuppressWarnings("removal") // The copy of the class in the jar is of a fixed version.
  private Broker createBroker(RabbitProperties properties) {
    // Boot applies a bundle only to a factory class that is not public, so it is applied below.
    String bundleName = properties.getSsl().getBundle();
    if (StringUtils.hasText(bundleName)) {
      properties.getSsl().setBundle(null);
      properties.getSsl().setEnabled(true);
    }
    RabbitConnectionFactoryBean factoryBean = new RabbitConnectionFactoryBean();
    new RabbitConnectionFactoryBeanConfigurer(new DefaultResourceLoader(), properties)
        .configure(factoryBean);
    factoryBean.afterPropertiesSet();
    ConnectionFactory factory = factoryBean.getRabbitConnectionFactory();
    try {
      // Only this applies the TLS settings.
      factoryBean.getObject();
    } catch (Exception e) {
      throw new Misconfigured("The settings spring.rabbitmq.ssl.* are not valid: " + e, e);
    }
    if (StringUtils.hasText(bundleName)) {
      factory.useSslProtocol(
          beans.getBean(SslBundles.class).getBundle(bundleName).createSslContext());
      factory.enableHostnameVerification();
    }
    return new Broker(
        factory,
        properties.determineAddresses().stream().map(Address::parseAddress).toList(),
        settings);
  }

  /** Passes on what the getter throws. */
  private static @Nullable Object readProperty(Object details, String name) {
    Method getter =
        requireNonNull(
            ReflectionUtils.findMethod(details.getClass(), "get" + StringUtils.capitalize(name)));
    ReflectionUtils.makeAccessible(getter);
    return ReflectionUtils.invokeMethod(getter, details);
  }

  private @Nullable SslBundles findSslBundles() {
    return beans.getBeanProvider(SslBundles.class).getIfAvailable();
  }

  /** Returns the one bean that implements the interface of that simple name, or null. */
  private @Nullable Object findConnectionDetails(String interfaceName) {
    List<ConnectionDetails> matches =
        beans.getBeanProvider(ConnectionDetails.class).stream(type ->
                ClassUtils.getAllInterfacesForClassAsSet(type).stream()
                        .anyMatch(each -> each.getSimpleName().equals(interfaceName))
                    || type.getSimpleName().equals(interfaceName))
            .toList();
    return matches.size() == 1 ? matches.getFirst() : null;
  }
}
