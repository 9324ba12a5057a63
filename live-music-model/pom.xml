<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.silovator</groupId>
    <artifactId>silovator</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>live-music-model</artifactId>
  <description>The JPA model, migrations and presenters that the site and the worker both load.</description>

  <dependencies>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>silo-spring-boot-starter</artifactId>
    </dependency>
  </dependencies>
</project>
