<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.silovator</groupId>
    <artifactId>benchmarks</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>benchmarks-search</artifactId>
  <description>Hibernate Search as a peer. It is apart because it needs an older Hibernate ORM.</description>

  <properties>
    <hibernate.version>7.2.26.Final</hibernate.version>
    <search.version>8.2.2.Final</search.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.silovator</groupId>
      <artifactId>benchmarks-harness</artifactId>
      <version>0.1.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.hibernate.search</groupId>
      <artifactId>hibernate-search-mapper-orm</artifactId>
      <version>${search.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hibernate.search</groupId>
      <artifactId>hibernate-search-backend-lucene</artifactId>
      <version>${search.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hibernate.search</groupId>
      <artifactId>hibernate-search-mapper-orm-outbox-polling</artifactId>
      <version>${search.version}</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>search</finalName>
  </build>
</project>
