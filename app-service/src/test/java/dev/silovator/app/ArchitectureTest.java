package dev.silovator.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.silovator.Silo;
import dev.silovator.SiloListener;
import jakarta.persistence.Entity;
import org.junit.jupiter.api.Test;
import org.springframework.stereotype.Controller;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.silovator.app", "dev.silovator.music", "gg.jte.generated");

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.silovator.(*).(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theModelKnowsNothingOfTheWeb() {
    noClasses()
        .that()
        .resideInAPackage("dev.silovator.music..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.silovator.app..",
            "jakarta.servlet..",
            "org.springframework.web..",
            "org.springframework.security..")
        .check(CLASSES);
  }

  @Test
  void nothingInvalidatesByHand() {
    noClasses()
        .should()
        .callMethod(Silo.class, "generate", Object.class)
        .orShould()
        .callMethod(Silo.class, "remove", Object.class)
        .check(CLASSES);
    noMethods().should().beAnnotatedWith(SiloListener.class).check(CLASSES);
  }

  @Test
  void onlyTheLibrarysPublicPackageIsUsed() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.silovator\\.(?!app\\.|music\\.)[a-z]+\\..*")
        .check(CLASSES);
  }

  @Test
  void templatesAndControllersSeeNoEntity() {
    noClasses()
        .that()
        .resideInAPackage("gg.jte.generated..")
        .or()
        .areMetaAnnotatedWith(Controller.class)
        .should()
        .dependOnClassesThat()
        .areAnnotatedWith(Entity.class)
        .check(CLASSES);
  }
}
