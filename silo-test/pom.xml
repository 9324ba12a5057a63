<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.silovator</groupId>
    <artifactId>silovator</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>silo-test</artifactId>
  <description>A test kit: wait for the worker, compare silos with the model, move the clock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>silovator-worker</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
