package dev.silovator.inputs.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.silovator.inputs.code.Services.RatesClient;
import dev.silovator.inputs.code.UntrackedCode.Reads;
import dev.silovator.scan.CodeScanner;
import dev.silovator.scan.Finding;
import dev.silovator.scan.ScanResult;
import dev.silovator.scan.ScanResult.LibraryCall;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CodeScannerTest {
  private final ConfigurableApplicationContext context =
      new SpringApplicationBuilder(Application.class)
          .web(WebApplicationType.NONE)
          .run(
              "--silo.enabled=false",
              "--spring.datasource.url=jdbc:h2:mem:scan",
              "--spring.jpa.hibernate.ddl-auto=create-drop",
              "--spring.jpa.properties.hibernate.cache.use_second_level_cache=false",
              "--spring.main.banner-mode=off",
              "--logging.level.root=warn");
  private final CodeScanner scanner = context.getBean(CodeScanner.class);

  @SpringBootConfiguration
  @EnableAutoConfiguration(
      excludeName = {
        "org.springframework.boot.mongodb.autoconfigure.MongoAutoConfiguration",
        "org.springframework.boot.data.mongodb.autoconfigure.DataMongoAutoConfiguration",
        "org.springframework.boot.data.mongodb.autoconfigure.DataMongoRepositoriesAutoConfiguration"
      })
  @EnableJpaRepositories(considerNestedRepositories = true)
  @EnableAsync
  @EnableCaching
  @Import({
    OrdinaryCode.class,
    UntrackedCode.class,
    Services.Aspects.class,
    Services.Basket.class,
    Services.HarmlessGreeter.class,
    Services.ItemService.class,
    Services.LocalizedGreeter.class,
    Services.PolledRates.class,
    Services.PreloadedNames.class,
    Services.Timestamper.class
  })
  static class Application {
    @Bean
    CacheManager cacheManager() {
      return new ConcurrentMapCacheManager();
    }

    @Bean
    Supplier<Locale> localeSupplier() {
      return LocaleContextHolder::getLocale;
    }

    @Bean
    Supplier<String> constantSupplier() {
      return () -> "constant";
    }

    @Bean
    RatesClient ratesClient() {
      return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(RestClient.create()))
          .build()
          .createClient(RatesClient.class);
    }
  }

  @AfterAll
  void closeContext() {
    context.close();
  }

  @TestFactory
  Stream<DynamicTest> findsNothingInOrdinaryCode() {
    return listPublicMethods(OrdinaryCode.class)
        .map(method ->
            dynamicTest(
                method.getName(),
                () ->
                    assertThat(scanMethod(OrdinaryCode.class, method.getName()).findings())
                        .as(method.getName())
                        .isEmpty()));
  }

  @TestFactory
  Stream<DynamicTest> findsEachUntrackedInput() {
    return listPublicMethods(UntrackedCode.class)
        .map(method ->
            dynamicTest(
                method.getName(),
                () ->
                    assertThat(scanMethod(UntrackedCode.class, method.getName()).findings())
                        .as(method.getName())
                        .extracting(Finding::kind)
                        .containsOnly(method.getAnnotation(Reads.class).value())));
  }

  @Test
  void reportsTheCallChainAndTheLibraryCalls() {
    ScanResult result = scanMethod(UntrackedCode.class, "callsInterfaceThroughProxy");

    assertThat(result.findings().getFirst().describe())
        .matches(
            "reads the caller's context \\(LocaleContextHolder\\) at"
                + " UntrackedCode.callsInterfaceThroughProxy:\\d+ -> LocalizedGreeter.greet:\\d+");
    assertThat(result.libraryCalls())
        .contains(new LibraryCall(LocaleContextHolder.class.getName(), "getLocale"));
  }

  @Test
  void resolvesTheZoneOfAClockInAField() {
    assertThat(scanMethod(UntrackedCode.class, "readsDateOfStaticClock").findings())
        .extracting(Finding::zone)
        .containsExactly(ZoneId.of("Asia/Tokyo"));
  }

  @Test
  void distinguishesLambdaBeansOfOneConfigurationClass() {
    assertThat(scanner.scan(context.getBean("localeSupplier"), _ -> true).findings()).hasSize(1);
    assertThat(scanner.scan(context.getBean("constantSupplier"), _ -> true).findings()).isEmpty();
  }

  private ScanResult scanMethod(Class<?> beanClass, String methodName) {
    return scanner.scan(context.getBean(beanClass), method -> method.getName().equals(methodName));
  }

  private static Stream<Method> listPublicMethods(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()));
  }
}
