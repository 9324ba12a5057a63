<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.silovator</groupId>
    <artifactId>silovator</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>app-service</artifactId>
  <description>The live-music site: pages, JSON API and import.</description>

  <dependencies>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>live-music-model</artifactId>
    </dependency>
  </dependencies>
</project>
