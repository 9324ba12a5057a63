package dev.silovator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses STARTER = new ClassFileImporter().importPath("target/classes");

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.silovator.(*)..").should().beFreeOfCycles().check(STARTER);
  }

  @Test
  void whatUsersImportNeedsNothingInternal() {
    noClasses()
        .that()
        .resideInAPackage("dev.silovator")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.silovator.*..")
        .check(STARTER);
  }

  @Test
  void onlyTheStoreKnowsMongoDbsCollections() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..store")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.mongodb.client..")
        .check(STARTER);
  }

  @Test
  void onlyTheFiltersAndTheirWiringNeedAWebServer() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..web", "..autoconfigure")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jakarta.servlet..", "org.springframework.web..")
        .check(STARTER);
  }
}
