package dev.silovator.worker;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses WORKER = new ClassFileImporter().importPath("target/classes");

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.silovator.worker.(*)..").should().beFreeOfCycles().check(WORKER);
  }

  @Test
  void theWorkerKnowsNoDomain() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.silovator.music..")
        .check(WORKER);
  }
}
