package dev.silovator.scan;

import dev.silovator.scan.Value.Declared;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Follows the SpEL expression of an open Spring Data projection into beans and entities. */
record ProjectionExpressions(Interpreter interpreter) {
  private static final Pattern MEMBER_ACCESS = Pattern.compile("(?:@(\\w+)|target)\\??\\.(\\w+)");

  void evaluate(Executable accessor, CallSite site) {
    Value expression = accessor.getAnnotation(Value.class);
    Matcher access = MEMBER_ACCESS.matcher(expression == null ? "" : expression.value());
    while (access.find()) {
      String beanName = access.group(1);
      if (beanName == null) {
        for (Class<?> entity : interpreter.listLoadedEntities()) {
          evaluateMember(entity, access.group(2), site);
        }
      } else if (interpreter.beans.findNames(Object.class).contains(beanName)) {
        evaluateMember(interpreter.beans.getTargetClass(beanName), access.group(2), site);
      }
    }
  }

  private void evaluateMember(Class<?> type, String memberName, CallSite site) {
    String property = StringUtils.capitalize(memberName);
    List<String> methodNames = List.of(memberName, "get" + property, "is" + property);
    for (Method method : ReflectionUtils.getUniqueDeclaredMethods(type)) {
      if (methodNames.contains(method.getName()) && !Modifier.isStatic(method.getModifiers())) {
        interpreter.dispatcher.dispatch(Call.of(method, new Declared(type), site));
      }
    }
  }
}
