package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Classifies library methods by name, so that none of the libraries must be present. */
final class CallRules {
  private record Rule(Kind kind, String methodPattern) {}

  private static final Map<String, Rule> RULES_BY_CLASS = new HashMap<>();

  static {
    addRules(
        Kind.CALLER_CONTEXT,
        """
        org.springframework.context.i18n.LocaleContextHolder get.*
        org.springframework.security.core.context.SecurityContextHolder get(Deferred)?Context
        org.springframework.security.core.context.SecurityContextHolderStrategy get.*
        org.springframework.security.core.context.ReactiveSecurityContextHolder getContext
        org.springframework.web.context.request.RequestContextHolder (get|current).*
        org.springframework.web.context.request.RequestAttributes
        org.springframework.web.servlet.support.ServletUriComponentsBuilder fromCurrent.*
        org.springframework.web.servlet.mvc.method.annotation.MvcUriComponentsBuilder (from|relative).*
        org.springframework.hateoas.server.mvc.WebMvcLinkBuilder linkTo
        org.springframework.format.datetime.standard.DateTimeContextHolder get.*
        jakarta.servlet.ServletRequest
        jakarta.servlet.http.HttpSession
        org.slf4j.MDC get|getCopyOfContextMap
        org.apache.logging.log4j.ThreadContext get.*
        org.apache.shiro.SecurityUtils getSubject
        javax.security.auth.Subject current
        """);
    addRules(
        Kind.THREAD,
        """
        java.lang.Thread start|startVirtualThread
        java.lang.Thread$Builder start
        java.util.Timer schedule.*
        java.util.concurrent.Executor execute|submit.*|invoke.*|schedule.*
        java.util.concurrent.CompletionService submit
        java.util.concurrent.CompletionStage .*Async
        java.util.concurrent.ForkJoinTask fork|invokeAll
        java.util.concurrent.StructuredTaskScope fork
        java.util.stream.Gatherers mapConcurrent
        org.springframework.scheduling.TaskScheduler schedule.*
        reactor.core.publisher.Mono subscribeOn|publishOn
        reactor.core.publisher.Flux subscribeOn|publishOn
        reactor.core.publisher.ParallelFlux runOn
        """);
    addRules(
        Kind.NETWORK,
        """
        java.lang.ProcessBuilder start.*
        java.lang.Runtime exec
        java.net.URL openStream|openConnection|getContent
        java.net.Socket getInputStream
        java.net.DatagramSocket receive
        java.net.http.HttpClient send.*
        java.nio.channels.SocketChannel read
        javax.naming.directory.DirContext
        jakarta.ws.rs.client.SyncInvoker
        org.springframework.web.client.RestClient get|head|post|put|patch|delete|options|method
        org.springframework.web.client.RestOperations .*For.*|exchange|execute
        org.springframework.web.reactive.function.client.WebClient get|head|post|put|patch|delete|options|method
        org.springframework.http.client.ClientHttpRequest execute
        org.springframework.graphql.client.GraphQlClient document.*
        org.springframework.ws.client.core.WebServiceOperations
        org.springframework.amqp.core.AmqpTemplate .*[rR]eceive.*
        org.springframework.jms.core.JmsOperations .*[rR]eceive.*
        org.springframework.ai.chat.client.ChatClient prompt
        org.apache.hc.client5.http.classic.HttpClient execute.*
        org.apache.hc.client5.http.async.HttpAsyncClient execute
        org.apache.hc.client5.http.fluent.Request execute
        org.apache.http.client.HttpClient execute
        org.eclipse.jetty.client.HttpClient GET|POST|FORM|newRequest
        org.jsoup.Jsoup connect
        okhttp3.Call execute|enqueue
        retrofit2.Call execute|enqueue
        io.grpc.stub.AbstractStub
        io.grpc.stub.ClientCalls
        software.amazon.awssdk.core.SdkClient
        com.amazonaws.AmazonWebServiceClient
        com.google.cloud.Service
        """);
    addRules(
        Kind.FILE,
        """
        java.io.File exists|is(File|Directory)|canRead|length|lastModified|list.*
        java.io.FileInputStream <init>
        java.io.FileReader <init>
        java.io.RandomAccessFile <init>
        java.nio.file.Files read.*|lines|new(InputStream|BufferedReader|ByteChannel|DirectoryStream)|list|walk.*|find|size|exists|notExists|is.*|get.*|copy|mismatch|probeContentType
        java.nio.channels.FileChannel open
        java.nio.channels.AsynchronousFileChannel open
        java.util.zip.ZipFile <init>
        java.util.prefs.Preferences get.*
        org.springframework.core.io.FileSystemResource get(InputStream|Content.*)|exists|contentLength|lastModified
        org.springframework.core.io.PathResource get(InputStream|Content.*)|exists|contentLength|lastModified
        org.springframework.core.io.UrlResource get(InputStream|Content.*)|exists|contentLength|lastModified
        """);
    addRules(
        Kind.OTHER_STORE,
        """
        java.sql.DriverManager getConnection
        javax.cache.Cache get|getAll|containsKey|iterator
        com.mongodb.client.MongoCluster
        com.mongodb.client.MongoDatabase
        com.mongodb.client.MongoCollection
        org.springframework.data.mongodb.core.MongoOperations
        org.springframework.data.mongodb.core.ReactiveMongoOperations
        org.springframework.data.mongodb.gridfs.GridFsOperations
        org.springframework.data.mongodb.repository.MongoRepository
        org.springframework.data.repository.reactive.ReactiveCrudRepository
        org.springframework.data.redis.core.RedisOperations
        org.springframework.data.redis.core.ReactiveRedisOperations
        org.springframework.data.redis.core.ValueOperations
        org.springframework.data.redis.core.HashOperations
        org.springframework.data.redis.core.ListOperations
        org.springframework.data.redis.core.SetOperations
        org.springframework.data.redis.core.ZSetOperations
        org.springframework.data.redis.core.BoundKeyOperations
        org.springframework.data.redis.connection.RedisConnectionFactory
        org.springframework.data.keyvalue.core.KeyValueOperations
        org.springframework.data.keyvalue.repository.KeyValueRepository
        org.springframework.data.elasticsearch.core.SearchOperations
        org.springframework.data.elasticsearch.repository.ElasticsearchRepository
        org.springframework.data.cassandra.core.CassandraOperations
        org.springframework.data.cassandra.repository.CassandraRepository
        org.springframework.data.couchbase.core.CouchbaseOperations
        org.springframework.data.couchbase.repository.CouchbaseRepository
        org.springframework.data.neo4j.core.Neo4jOperations
        org.springframework.data.neo4j.core.Neo4jClient
        org.springframework.data.neo4j.repository.Neo4jRepository
        org.springframework.data.r2dbc.core.R2dbcEntityOperations
        org.springframework.r2dbc.core.DatabaseClient
        org.springframework.ldap.core.LdapOperations
        org.hibernate.search.mapper.orm.session.SearchSession search
        redis.clients.jedis.commands.JedisCommands
        io.lettuce.core.api.StatefulConnection
        io.lettuce.core.api.sync.BaseRedisCommands
        org.redisson.api.RedissonClient
        org.redisson.api.RObject
        com.hazelcast.core.DistributedObject
        co.elastic.clients.ApiClient
        org.opensearch.client.ApiClient
        com.datastax.oss.driver.api.core.session.Session
        org.neo4j.driver.Driver
        """);
    addRules(Kind.CACHE, "org.springframework.cache.Cache getNativeCache");
  }

  private static final Pattern SQL_CLASS =
      Pattern.compile(
          """
          java\\.sql\\.(Connection|Statement|ResultSet) | javax\\.sql\\.DataSource
          | jakarta\\.persistence\\.(EntityManager|Query) | org\\.hibernate\\.(Hibernate|SharedSessionContract|query\\.\\w*Query)
          | org\\.springframework\\.(jdbc\\.(core|object)\\..*(Operations|JdbcClient.*|Call|Query)|data\\.repository\\.Repository)
          | org\\.jooq\\.(DSLContext|Query) | com\\.querydsl\\.core\\.(Fetchable|QueryFactory)
          | org\\.apache\\.ibatis\\.(session\\.SqlSession|binding\\.MapperProxy) | org\\.jdbi\\..*
          | dev\\.silovator\\.Silo(Batch)?
          """,
          Pattern.COMMENTS);

  private static final List<String> LOGGING_PREFIXES =
      List.of(
          "org/slf4j/",
          "org/apache/commons/logging/",
          "org/apache/logging/",
          "org/apache/log4j/",
          "org/jboss/logging/",
          "org/springframework/core/log/",
          "com/google/common/flogger/",
          "java/util/logging/",
          "java/lang/System$Logger");

  private static final List<String> METRICS_PREFIXES =
      List.of(
          "io/micrometer/",
          "io/opentelemetry/",
          "io/prometheus/",
          "io/sentry/",
          "com/codahale/metrics/",
          "org/springframework/util/StopWatch",
          "java/util/concurrent/atomic/LongAdder",
          "java/util/concurrent/atomic/LongAccumulator",
          "java/util/concurrent/atomic/DoubleAdder");

  private CallRules() {}

  /** Returns the kind of input that {@code methodName} of a class with these supertypes reads. */
  static @Nullable Kind findKind(Collection<Class<?>> supertypes, String methodName) {
    for (Class<?> type : supertypes) {
      Rule rule = RULES_BY_CLASS.get(type.getName());
      if (rule != null && methodName.matches(rule.methodPattern())) {
        return rule.kind();
      }
    }
    return null;
  }

  /** Returns whether a class with these supertypes executes SQL. */
  static boolean isSqlClient(Collection<Class<?>> supertypes) {
    return supertypes.stream().anyMatch(type -> SQL_CLASS.matcher(type.getName()).matches());
  }

  /** Returns whether {@code call} only logs or measures its arguments. */
  static boolean isDiagnosticSink(Node call, InvokeInstruction invoke) {
    String owner = invoke.owner().asInternalName();
    if (LOGGING_PREFIXES.stream().anyMatch(owner::startsWith)) {
      return true;
    }
    if (METRICS_PREFIXES.stream().anyMatch(owner::startsWith)) {
      // Timer.record and Observation.observe run the application's callback and return its result.
      return invoke.typeSymbol().parameterList().stream()
          .map(ClassDesc::displayName)
          .noneMatch(name -> name.matches(".*(Runnable|Callable|Supplier|Function)"));
    }
    if (owner.equals("java/util/concurrent/atomic/AtomicLong")) {
      return call.users.isEmpty() && invoke.name().stringValue().matches("(?i).*(add|increment).*");
    }
    return owner.equals("java/io/PrintStream")
        && call.findOrigins(0).stream()
            .allMatch(origin ->
                origin.instruction instanceof FieldInstruction field
                    && field.owner().asInternalName().equals("java/lang/System"));
  }

  /** Each line has a class name, and a pattern of method names unless all of them count. */
  private static void addRules(Kind kind, String lines) {
    lines
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(parts ->
            RULES_BY_CLASS.put(
                parts[0],
                new Rule(kind, parts.length > 1 ? parts[1] : "(?!toString|equals|hashCode)\\w+")));
  }
}
