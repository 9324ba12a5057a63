FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn -B -Dquick -Dmaven.test.skip=true -pl app-service,silovator-worker -am package

# Files are copied into images, since SELinux or a umask of 077 makes a bind mount unreadable.
FROM mysql:9.7 AS mysql
COPY --chmod=644 docker/grants.sql /docker-entrypoint-initdb.d/

FROM eclipse-temurin:25-jre AS secrets
COPY --chmod=755 docker/make-secrets /usr/local/bin/
ENTRYPOINT ["make-secrets"]

FROM eclipse-temurin:25-jre AS runtime
RUN useradd --uid 10001 --no-create-home silovator
COPY --chmod=755 docker/entrypoint docker/healthy /usr/local/bin/
USER 10001
ENTRYPOINT ["entrypoint"]

FROM runtime AS worker
COPY --from=build /source/silovator-worker/target/silovator-worker-exec.jar /opt/worker.jar
ENV JAR=/opt/worker.jar
EXPOSE 8081

FROM runtime AS app
COPY --from=build /source/app-service/target/app-service.jar /opt/app.jar
ENV JAR=/opt/app.jar
EXPOSE 8080
