# The site and its three servers. Only the app and the worker are published, and only on loopback.
# Passwords are generated at the first start: docker/entrypoint puts each in place of its @name@.
# The admin token:  docker compose exec app cat /secrets/admin-token
name: silovator

x-server: &server
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    secrets: {condition: service_completed_successfully}

x-check: &check
  interval: 3s
  timeout: 10s
  retries: 10
  start_period: 5m

x-settings: &settings
  SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/silovator
  SPRING_DATASOURCE_USERNAME: silovator
  SPRING_DATASOURCE_PASSWORD: "@mysql-password@"
  SPRING_MONGODB_URI: mongodb://silovator:@mongodb-password@@mongodb:27017/silovator?authSource=admin
  SPRING_RABBITMQ_ADDRESSES: amqp://silovator:@rabbitmq-password@@rabbitmq:5672
  ADMIN_TOKEN: "@admin-token@"
  SERVER_ADDRESS: 0.0.0.0
  APP_URL: http://app:8080
  WORKER_URL: http://worker:8081
  JAVA_OPTS: ${JAVA_OPTS:-}

x-service: &service
  restart: unless-stopped
  stop_grace_period: 1m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - secrets:/secrets:ro

services:
  secrets:
    build: {context: ., target: secrets}
    network_mode: none
    volumes:
      - secrets:/secrets

  mysql:
    <<: *server
    build: {context: ., target: mysql}
    command:
      - --gtid-mode=ON
      - --enforce-gtid-consistency=ON
      - --binlog-format=ROW
      - --binlog-row-image=FULL
      - --binlog-row-metadata=FULL
      - --default-time-zone=+00:00
      - --mysqlx=OFF
      - --innodb-buffer-pool-size=1G
      - --innodb-redo-log-capacity=512M
      - --binlog-transaction-dependency-history-size=25000
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_ROOT_HOST: localhost
      MYSQL_DATABASE: silovator
      MYSQL_USER: silovator
      MYSQL_PASSWORD_FILE: /secrets/mysql-password
      MYSQL_INITDB_SKIP_TZINFO: "yes"
    volumes:
      - mysql:/var/lib/mysql
      - secrets:/secrets:ro
    # While an image sets up its data, its server listens on loopback at most: so ask by host name.
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ": </dev/tcp/mysql/3306"]

  mongodb:
    <<: *server
    image: mongo:8.0
    command:
      - --wiredTigerCacheSizeGB=1
    environment:
      # Turns off TCMalloc's per-CPU caches, with which MongoDB 8 refuses to start on Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
      MONGO_INITDB_ROOT_USERNAME: silovator
      MONGO_INITDB_ROOT_PASSWORD_FILE: /secrets/mongodb-password
    volumes:
      - mongodb:/data/db
      - secrets:/secrets:ro
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ": </dev/tcp/mongodb/27017"]

  rabbitmq:
    <<: *server
    image: rabbitmq:4.2
    # The node's data is filed under its host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_CONFIG_FILE: /secrets/rabbitmq.conf
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - secrets:/secrets:ro
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ": </dev/tcp/rabbitmq/5672"]

  app:
    <<: *service
    build: {context: ., target: app}
    environment:
      <<: *settings
      SERVER_PORT: "8080"
    ports:
      - 127.0.0.1:${APP_PORT:-8080}:8080
    depends_on:
      mysql: {condition: service_healthy}
      mongodb: {condition: service_healthy}
      rabbitmq: {condition: service_healthy}
    healthcheck:
      <<: *check
      test: [CMD, healthy, "8080"]

  worker:
    <<: *service
    build: {context: ., target: worker}
    environment:
      <<: *settings
      SERVER_PORT: "8081"
    ports:
      - 127.0.0.1:${WORKER_PORT:-8081}:8081
    # The app runs the migrations.
    depends_on:
      app: {condition: service_healthy}
    healthcheck:
      <<: *check
      test: [CMD, healthy, "8081"]

volumes:
  secrets:
  mysql:
  mongodb:
  rabbitmq:
