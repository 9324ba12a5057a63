<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.silovator</groupId>
    <artifactId>silovator</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>example</artifactId>
  <description>A reading list that adopts silos in a few lines. Never shipped.</description>

  <dependencies>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>silovator-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>silo-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
