package dev.silovator.scan;

import dev.silovator.Silo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Separates the application's classes from libraries, and resolves and parses their methods. */
final class ApplicationCode {
  /** Packages whose calls are classified by {@link CallRules} and not by their bytecode. */
  private static final List<String> LIBRARY_PREFIXES =
      List.of(
          """
          java. javax. jakarta. jdk. sun. com.sun. kotlin. kotlinx. scala. groovy. org.codehaus.
          org.springframework. org.hibernate. org.jboss. org.apache. org.eclipse. org.glassfish.
          org.aspectj. org.aopalliance. net.bytebuddy. org.slf4j. ch.qos. io.micrometer.
          io.opentelemetry. io.prometheus. com.codahale. com.google. com.github.benmanes.
          com.fasterxml. tools.jackson. org.json. org.yaml. com.jayway. com.mysql. com.zaxxer.
          org.h2. org.jooq. com.querydsl. org.jdbi. org.mybatis. com.blazebit. io.hypersistence.
          com.mongodb. org.bson. com.rabbitmq. redis.clients. io.lettuce. org.redisson.
          com.hazelcast. org.ehcache. org.infinispan. co.elastic. org.opensearch. com.datastax.
          org.neo4j. software.amazon. com.amazonaws. com.azure. io.grpc. io.netty. reactor.
          io.reactivex. okhttp3. okio. retrofit2. feign. io.github.resilience4j. io.vavr.
          org.joda. org.threeten. org.javamoney. com.ibm.icu. org.jsoup. org.commonmark.
          com.vladsch. org.owasp. org.thymeleaf. freemarker. com.samskivert. org.mapstruct.
          org.modelmapper. org.locationtech. org.bouncycastle. io.jsonwebtoken. com.nimbusds.
          com.github.slugify. org.ocpsoft. it.unimi. io.sentry. org.assertj. org.junit.
          org.mockito. org.awaitility.
          """
              .strip()
              .split("\\s+"));

  final Exemptions exemptions = new Exemptions();

  private final List<String> ownPrefixes;
  private final List<String> organizationPrefixes;
  private final Set<Class<?>> currentReleaseClasses = new HashSet<>();
  private final Map<Class<?>, Boolean> sqlClients = new HashMap<>();
  private final Map<Class<?>, Boolean> classifications = new HashMap<>();
  private final Map<Class<?>, Map<String, Executable>> declaredMethods = new HashMap<>();
  private final Map<Class<?>, Map<String, MethodModel>> methodModels = new HashMap<>();
  private final Map<Executable, Optional<MethodGraph>> graphs = new HashMap<>();
  private final Map<Class<?>, Set<Class<?>>> supertypes = new HashMap<>();

  /** {@code packages} and their siblings are the application's, even under a library's prefix. */
  ApplicationCode(Collection<String> packages) {
    this.ownPrefixes = listPrefixes(packages, 3);
    this.organizationPrefixes = listPrefixes(packages, 2);
  }

  boolean contains(Class<?> type) {
    return classifications.computeIfAbsent(type, this::classify);
  }

  /**
   * Returns whether a scanned class is probably from a library: its package is another
   * organization's, and it is compiled for an older Java release than this library requires.
   */
  boolean isThirdParty(Class<?> type) {
    parseClass(type);
    return !currentReleaseClasses.contains(type)
        && organizationPrefixes.stream().noneMatch(type.getName()::startsWith);
  }

  /** Returns whether instances of {@code type} execute SQL. */
  boolean isSqlClient(Class<?> type) {
    return sqlClients.computeIfAbsent(type, _ -> CallRules.isSqlClient(getSupertypes(type)));
  }

  static boolean isSilovator(Class<?> type) {
    return type.getName().startsWith(Silo.class.getPackageName() + ".")
        && Objects.equals(
            type.getProtectionDomain().getCodeSource(),
            Silo.class.getProtectionDomain().getCodeSource());
  }

  /** Returns the class as {@code referrer} sees it, or Object if it is not on the class path. */
  static Class<?> loadClass(ClassDesc type, Class<?> referrer) {
    String descriptor = type.descriptorString();
    if (type.isPrimitive()) {
      return Objects.requireNonNull(Class.forPrimitiveName(type.displayName()));
    }
    String name = type.isArray() ? descriptor : descriptor.substring(1, descriptor.length() - 1);
    try {
      return Class.forName(name.replace('/', '.'), false, referrer.getClassLoader());
    } catch (ClassNotFoundException | LinkageError _) {
      return Object.class;
    }
  }

  static MethodTypeDesc describeType(Executable method) {
    Class<?> returnType = method instanceof Method named ? named.getReturnType() : void.class;
    return MethodTypeDesc.ofDescriptor(
        MethodType.methodType(returnType, method.getParameterTypes()).descriptorString());
  }

  static String getName(Executable method) {
    return method instanceof Method ? method.getName() : ConstantDescs.INIT_NAME;
  }

  /** Returns {@code type}, its superclasses, and then their interfaces. */
  Set<Class<?>> getSupertypes(Class<?> type) {
    return supertypes.computeIfAbsent(type, ApplicationCode::listSupertypes);
  }

  /** Returns the method that a call on an instance of {@code type} selects; it may be abstract. */
  @Nullable Executable findMethod(Class<?> type, String name, MethodTypeDesc methodType) {
    String signature = name + methodType.descriptorString();
    Executable selected = null;
    for (Class<?> supertype : getSupertypes(type)) {
      Executable method = indexMethods(supertype).get(signature);
      if (method == null || isGenerated(supertype)) {
        continue;
      }
      if (!supertype.isInterface()) {
        return method;
      }
      if (selected == null || selected.getDeclaringClass().isAssignableFrom(supertype)) {
        selected = method;
      }
    }
    return selected;
  }

  @Nullable Field findField(Class<?> type, String name) {
    for (Class<?> supertype : getSupertypes(type)) {
      try {
        return supertype.getDeclaredField(name);
      } catch (NoSuchFieldException | LinkageError _) {
        // A supertype may declare it.
      }
    }
    return null;
  }

  /** Returns the methods and constructors that {@code type} declares. */
  Collection<Executable> listMethods(Class<?> type) {
    return indexMethods(type).values();
  }

  /** Returns the graphs of all methods in {@code type} and in the classes nested with it. */
  List<MethodGraph> listNestGraphs(Class<?> type) {
    return Arrays.stream(type.getNestMembers())
        .flatMap(member -> listMethods(member).stream())
        .map(this::getGraph)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns null unless {@code method} is application code with a body. */
  @Nullable MethodGraph getGraph(@Nullable Executable method) {
    if (method == null
        || Modifier.isAbstract(method.getModifiers())
        || !contains(method.getDeclaringClass())) {
      return null;
    }
    return graphs
        .computeIfAbsent(
            method,
            _ ->
                findCode(
                        method.getDeclaringClass(),
                        getName(method) + describeType(method).descriptorString())
                    .map(code -> new MethodGraph(method, code)))
        .orElse(null);
  }

  /** Returns the body of the method whose name and descriptor are {@code signature}. */
  Optional<CodeModel> findCode(Class<?> type, String signature) {
    return Optional.ofNullable(parseClass(type).get(signature)).flatMap(MethodModel::code);
  }

  /** Returns the methods in the class file of {@code type}, by name and descriptor. */
  Map<String, MethodModel> parseClass(Class<?> type) {
    return methodModels.computeIfAbsent(type, this::readMethodModels);
  }

  private static boolean isGenerated(Class<?> type) {
    return type.isHidden() || Proxy.isProxyClass(type) || ClassUtils.getUserClass(type) != type;
  }

  private boolean classify(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    if (loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || type.isArray()
        || isSilovator(type)) {
      return false;
    }
    return ownPrefixes.stream().anyMatch(type.getName()::startsWith)
        || LIBRARY_PREFIXES.stream().noneMatch(type.getName()::startsWith);
  }

  private Map<String, Executable> indexMethods(Class<?> type) {
    return declaredMethods.computeIfAbsent(
        type,
        _ -> {
          Map<String, Executable> bySignature = new TreeMap<>();
          try {
            List<Executable> methods = new ArrayList<>(List.of(type.getDeclaredMethods()));
            methods.addAll(List.of(type.getDeclaredConstructors()));
            for (Executable method : methods) {
              bySignature.put(getName(method) + describeType(method).descriptorString(), method);
            }
          } catch (LinkageError _) {
            // A signature names an absent optional dependency; the class counts as a library.
          }
          return bySignature;
        });
  }

  private Map<String, MethodModel> readMethodModels(Class<?> type) {
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    Map<String, MethodModel> models = new LinkedHashMap<>();
    try (InputStream input = type.getResourceAsStream(resource)) {
      if (input != null) {
        ClassModel classModel = ClassFile.of().parse(input.readAllBytes());
        if (classModel.majorVersion() >= ClassFile.JAVA_25_VERSION) {
          currentReleaseClasses.add(type);
        }
        for (MethodModel model : classModel.methods()) {
          models.put(model.methodName().stringValue() + model.methodType().stringValue(), model);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Could not read the class file " + resource, e);
    }
    return models;
  }

  private static List<String> listPrefixes(Collection<String> packages, int segmentCount) {
    return packages.stream()
        .map(name ->
            Arrays.stream(name.split("\\."))
                .limit(segmentCount)
                .collect(Collectors.joining(".", "", ".")))
        .distinct()
        .toList();
  }

  private static Set<Class<?>> listSupertypes(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> current = type; current != null; current = current.getSuperclass()) {
      found.add(current);
    }
    for (int i = 0; i < found.size(); i++) {
      found.addAll(List.of(found.get(i).getInterfaces()));
    }
    return new LinkedHashSet<>(found);
  }
}
