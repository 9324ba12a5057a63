package dev.silovator.pipeline;

import com.mysql.cj.MysqlConnection;
import com.mysql.cj.Query;
import com.mysql.cj.interceptors.QueryInterceptor;
import com.mysql.cj.log.Log;
import com.mysql.cj.protocol.Resultset;
import com.mysql.cj.protocol.ServerSession;
import java.util.Properties;
import java.util.function.Supplier;

/** A Connector/J interceptor that runs an action before each statement of one thread. */
public final class StatementHook implements QueryInterceptor {
  static final String URL_PARAMETER = "&queryInterceptors=" + StatementHook.class.getName();
  private static final ScopedValue<Runnable> ACTION = ScopedValue.newInstance();

  static <T> T callWithHook(Runnable action, Supplier<T> task) {
    return ScopedValue.where(ACTION, action).call(task::get);
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals") // The driver declares this signature.
  public <T extends Resultset> T preProcess(Supplier<String> sql, Query query) {
    if (ACTION.isBound()) {
      ACTION.get().run();
    }
    return null;
  }

  @Override
  public <T extends Resultset> T postProcess(
      Supplier<String> sql, Query query, T results, ServerSession session) {
    return null;
  }

  @Override
  public QueryInterceptor init(MysqlConnection connection, Properties properties, Log log) {
    return this;
  }

  @Override
  public boolean executeTopLevelOnly() {
    return true;
  }

  @Override
  public void destroy() {}
}
