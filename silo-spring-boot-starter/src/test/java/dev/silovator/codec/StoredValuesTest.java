package dev.silovator.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.silovator.Presenter;
import dev.silovator.definition.Definition;
import jakarta.persistence.Entity;
import java.math.BigDecimal;
import java.text.Collator;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.util.LinkedCaseInsensitiveMap;

/** A stored value behaves as the model's value does, or its encoding fails with the cause. */
class StoredValuesTest {

  public interface Animal {
    String getName();

    default String sound() {
      return "silence";
    }

    default String greet(String visitor) {
      return "Hello, " + visitor;
    }
  }

  interface Zoo {
    Set<Animal> animals();
  }

  record Plain(String getName) implements Animal {}

  record Dog(String getName, String breed) implements Animal {}

  record Cow(String getName) implements Animal {
    @Override
    public String sound() {
      return "moo";
    }
  }

  record Parrot(String getName) implements Animal {
    @Override
    public String greet(String visitor) {
      return visitor + "!";
    }
  }

  record Anonymous(@JsonIgnore String getName) implements Animal {}

  record Adapter(PetType type) implements Animal {
    @Override
    public String getName() {
      return type.getName();
    }
  }

  static class Horse implements Animal {
    @Override
    public String getName() {
      return "horse";
    }

    public int getHeight() {
      return 160;
    }
  }

  enum Fish implements Animal {
    COD;

    @Override
    public String getName() {
      return "cod";
    }
  }

  @Entity
  static class PetType implements Animal {
    public long getId() {
      return 1;
    }

    @Override
    public String getName() {
      return "cat";
    }

    @Override
    public String toString() {
      return getName();
    }
  }

  @SuppressWarnings("unchecked") // The codec returns an implementation of api.
  static <T> T roundTrip(Class<T> api, T presenter) {
    PresenterCodec codec = new PresenterCodec(api);
    Object stored = codec.decode(codec.encode(presenter));
    // An outer presenter encodes the stored value of an inner one again.
    return (T) codec.decode(codec.encode(stored));
  }

  private static Animal storeAnimal(Animal animal) {
    return roundTrip(Zoo.class, () -> Set.of(animal)).animals().iterator().next();
  }

  @Test
  void subtypeWithMorePropertiesIsRefused() {
    assertThatThrownBy(() -> storeAnimal(new Dog("Rex", "collie")))
        .hasMessageContainingAll("Zoo.animals", "Dog", "breed", "sealed");
    assertThatThrownBy(() -> storeAnimal(new Horse()))
        .hasMessageContainingAll("Horse", "getHeight");
    assertThatThrownBy(() -> storeAnimal(Fish.COD)).hasMessageContainingAll("Fish", "enum");
  }

  @Test
  void jacksonAnnotationOfImplementationIsRefused() {
    assertThatThrownBy(() -> storeAnimal(new Anonymous("Rex")))
        .hasMessageContainingAll("JsonIgnore", "getName");
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  interface Polymorphic {
    int size();
  }

  record Square(int size) implements Polymorphic {}

  interface Drawing {
    Polymorphic shape();
  }

  @Test
  void jacksonTypeIdOfOpenInterfaceIsRefused() {
    assertThatThrownBy(() -> roundTrip(Drawing.class, () -> new Square(1)))
        .hasMessageContainingAll("Drawing.shape", "type id", "sealed");
  }

  @Test
  void plainImplementationsAreStoredAsEqualValues() {
    Animal projection =
        new SpelAwareProxyProjectionFactory().createProjection(Animal.class, Map.of("name", "cat"));
    assertThat(storeAnimal(() -> "cat"))
        .isEqualTo(storeAnimal(new Plain("cat")))
        .isEqualTo(storeAnimal(new Adapter(new PetType())))
        .isEqualTo(storeAnimal(projection))
        .returns("cat", Animal::getName);
  }

  @Test
  void overriddenMethodsWithoutParametersAreStored() {
    assertThat(storeAnimal(new PetType())).hasToString("cat").returns("silence", Animal::sound);
    assertThat(storeAnimal(new Cow("Daisy")).sound()).isEqualTo("moo");
  }

  @Test
  void overriddenMethodWithParametersIsRefused() {
    assertThatThrownBy(() -> storeAnimal(new Parrot("Polly")))
        .hasMessageContainingAll("Parrot", "greet", "parameters");
  }

  @Presenter(collection = "a")
  record PlainPresenter(String getName) implements Animal {}

  @Presenter(collection = "a")
  record OverridingPresenter(String getName, String sound) implements Animal {}

  @Presenter(collection = "a")
  record GreetingPresenter(String getName) implements Animal {
    @Override
    public String greet(String visitor) {
      return visitor;
    }
  }

  @Test
  void presenterOverrideIsStoredAuditedAndVersioned() {
    Definition definition = Definition.of(OverridingPresenter.class);
    PresenterCodec codec = definition.codec();
    Animal cow = (Animal) codec.decode(codec.encode(new OverridingPresenter("a", "moo")));
    Object sheep = codec.decode(codec.encode(new OverridingPresenter("a", "baa")));

    assertThat(cow.sound()).isEqualTo("moo");
    assertThat(codec.differences(cow, sheep)).containsExactly("sound");
    assertThat(definition.version()).isNotEqualTo(Definition.of(PlainPresenter.class).version());
  }

  @Test
  void presenterOverrideWithParametersFailsAtStart() {
    assertThatThrownBy(() -> Definition.of(GreetingPresenter.class))
        .hasMessageContainingAll("GreetingPresenter", "greet", "parameters");
  }

  interface Counts {
    Map<String, Integer> counts();
  }

  interface Names {
    Set<String> names();
  }

  interface Prices {
    Set<BigDecimal> prices();
  }

  @Test
  void caseInsensitiveLookupAndOrderArePreserved() {
    Map<String, Integer> sorted = new TreeMap<>(String.CASE_INSENSITIVE_ORDER.reversed());
    Map<String, Integer> linked = new LinkedCaseInsensitiveMap<>();
    for (Map<String, Integer> map : List.of(sorted, linked)) {
      map.put("Zed", 1);
      map.put("abe", 2);
      Map<String, Integer> stored =
          roundTrip(Counts.class, () -> Collections.unmodifiableMap(map)).counts();
      assertThat(stored.get("ABE")).isEqualTo(2);
      assertThat(List.copyOf(stored.keySet())).containsExactly("Zed", "abe");
      assertThat(stored.keySet().contains("zed")).isTrue();
      assertThatThrownBy(stored::clear).isInstanceOf(UnsupportedOperationException.class);
    }
    Set<String> names = new TreeSet<>(Comparator.comparing(name -> name.toLowerCase(Locale.ROOT)));
    names.add("Abe");
    assertThat(roundTrip(Names.class, () -> names).names().contains("aBE")).isTrue();
  }

  @Test
  void sortedDecimalsAreFoundAtAnyScale() {
    Set<BigDecimal> prices = new TreeSet<>(Set.of(new BigDecimal("1.50")));
    assertThat(roundTrip(Prices.class, () -> prices).prices().contains(new BigDecimal("1.5")))
        .isTrue();
  }

  @Test
  void otherKeyEquivalenceIsRefused() {
    Collator collator = Collator.getInstance(Locale.FRENCH);
    collator.setStrength(Collator.PRIMARY);
    for (Comparator<? super String> comparator :
        List.<Comparator<? super String>>of(collator, Comparator.comparingInt(String::length))) {
      Set<String> names = new TreeSet<>(comparator);
      names.add("Cote");
      assertThatThrownBy(() -> roundTrip(Names.class, () -> names))
          .hasMessageContainingAll("Names.names", "comparator", "LinkedHashSet");
    }
  }

  @Test
  void comparatorThatOnlyOrdersIsAccepted() {
    Set<String> names = new TreeSet<>(Comparator.comparing(Integer::valueOf));
    names.addAll(List.of("10", "9"));
    assertThat(roundTrip(Names.class, () -> names).names()).containsExactly("9", "10");
    Set<String> collated = new TreeSet<>(Collator.getInstance(Locale.FRENCH));
    collated.addAll(List.of("Zoé", "émile"));
    assertThat(roundTrip(Names.class, () -> collated).names()).containsExactly("émile", "Zoé");
  }

  @Test
  @SuppressWarnings("IdentityHashMapUsage") // The input under test.
  void elementsThatBecomeEqualAreRefused() {
    Map<String, Integer> counts = new IdentityHashMap<>();
    counts.put("a", 1);
    counts.put(String.valueOf(new char[] {'a'}), 2);
    assertThatThrownBy(() -> new PresenterCodec(Counts.class).encode((Counts) () -> counts))
        .hasMessageContainingAll("Counts.counts", "equal", "List");
    Set<Animal> twins = Stream.generate(PetType::new).limit(2).collect(Collectors.toSet());
    assertThatThrownBy(() -> roundTrip(Zoo.class, () -> twins))
        .hasMessageContainingAll("Zoo.animals", "equal", "List");
  }

  enum Operation {
    NEGATE {
      @Override
      public String toString() {
        return "-";
      }
    }
  }

  record Masked(String number) {
    @Override
    public String number() {
      return "#" + number;
    }
  }

  record Trimmed(String text, Set<String> tags) {
    Trimmed {
      text = text.strip();
      tags = Set.copyOf(tags);
    }
  }

  record Escaped(String html) {
    Escaped {
      html = html.replace("&", "&amp;");
    }
  }

  record Mixed(
      Masked masked,
      Trimmed trimmed,
      Operation operation,
      Set<DayOfWeek> days,
      Map<DayOfWeek, Optional<Long>> hours) {}

  interface MixedPage {
    Mixed mixed();
  }

  interface EscapedPage {
    Escaped escaped();
  }

  @Test
  void recordsAndEnumsAreEqualAfterStorage() {
    Mixed mixed =
        new Mixed(
            new Masked("1"),
            new Trimmed(" a ", Set.of("x", "y")),
            Operation.NEGATE,
            EnumSet.of(DayOfWeek.SUNDAY, DayOfWeek.MONDAY),
            new EnumMap<>(Map.of(DayOfWeek.FRIDAY, Optional.of(8L))));
    Mixed stored = roundTrip(MixedPage.class, () -> mixed).mixed();
    assertThat(stored.masked().number()).isEqualTo("#1");
    assertThat(stored).isEqualTo(mixed).hasToString(mixed.toString());
  }

  @Test
  void constructorThatIsNotIdempotentIsRefused() {
    assertThatThrownBy(() -> roundTrip(EscapedPage.class, () -> new Escaped("R&B")))
        .hasMessageContainingAll("Escaped", "html", "static factory");
  }

  interface NestedOptional {
    Optional<Optional<String>> value();
  }

  @Test
  void nestedOptionalFailsAtStart() {
    assertThatThrownBy(() -> new PresenterCodec(NestedOptional.class))
        .hasMessageContaining("NestedOptional.value");
  }

  @Test
  void signaturesArePinned() {
    assertThat(new PresenterCodec(Zoo.class).signature())
        .isEqualTo("{ animals:Set<{ getName:String}}");
    String days = "[MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY]";
    assertThat(new PresenterCodec(MixedPage.class).signature())
        .isEqualTo(
            "{ mixed:{ masked:{ number:String} trimmed:{ text:String tags:Set<String} operation:[NEGATE] days:Set<%s hours:Map<%sOptional<Long}}"
                .formatted(days, days));
  }
}
