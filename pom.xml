<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <!-- From 4.2, spring-boot-starter-amqp means AMQP 1.0; the pipeline speaks 0-9-1. -->
    <version>4.1.3</version>
    <relativePath/>
  </parent>

  <groupId>dev.silovator</groupId>
  <artifactId>silovator</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Silovator</name>
  <description>Denormalised presenter documents that follow MySQL, with no invalidation code.</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>

  <modules>
    <module>shared-events</module>
    <module>test-servers</module>
    <module>silo-spring-boot-starter</module>
    <module>live-music-model</module>
    <module>silovator-worker</module>
    <module>silo-test</module>
    <module>app-service</module>
    <module>system-tests</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <!-- The last releases of these two that run on Java 17. -->
    <error-prone.version>2.42.0</error-prone.version>
    <google-java-format.version>1.28.0</google-java-format.version>
    <nullaway.version>0.14.4</nullaway.version>
    <error-prone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/generated-.*</error-prone.flags>
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g</argLine>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>shared-events</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>test-servers</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>silo-spring-boot-starter</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>live-music-model</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>silovator-worker</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>dev.silovator</groupId>
        <artifactId>silo-test</artifactId>
        <version>0.1.0</version>
      </dependency>
      <dependency>
        <groupId>io.debezium</groupId>
        <artifactId>mysql-binlog-connector-java</artifactId>
        <version>0.41.5</version>
      </dependency>
      <dependency>
        <groupId>com.github.jsqlparser</groupId>
        <artifactId>jsqlparser</artifactId>
        <version>5.4</version>
      </dependency>
      <dependency>
        <groupId>net.ttddyy</groupId>
        <artifactId>datasource-proxy</artifactId>
        <version>1.11.0</version>
      </dependency>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Formatter, linter and null checker. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-Xlint:rawtypes,unchecked,deprecation,removal</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.silovator -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity,jakarta.persistence.Embeddable,jakarta.persistence.MappedSuperclass</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${google-java-format.version}</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
