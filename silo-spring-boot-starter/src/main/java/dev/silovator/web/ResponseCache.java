package dev.silovator.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Interner;
import dev.silovator.web.CachedResponse.Variant;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cached responses, bounded by their estimated bytes. The first variant of a URL is stored
 * under the URL and lists the inputs that select among the variants. Each other is stored under the
 * URL and its input values.
 */
final class ResponseCache {
  private static final int ENTRY_BYTES = 120;

  /** Clients choose the names of cookies and headers, which must not lengthen every lookup. */
  private static final int MAX_INPUT_COUNT = 64;

  /** Unpacking a body copies its sample, so a longer one would cost every request. */
  private static final int SAMPLE_BYTES = 16 * 1024;

  private final Cache<String, CachedResponse> responses;
  private final Interner<List<Input>> inputLists = Interner.newWeakInterner();
  private final Map<Method, byte[]> samples = new ConcurrentHashMap<>();

  ResponseCache(long bytes) {
    this.responses =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .<String, CachedResponse>weigher(
                (key, response) -> ENTRY_BYTES + key.length() + response.estimateBytes())
            .executor(Runnable::run)
            .build();
  }

  static String getUrl(HttpServletRequest request) {
    return request.getScheme()
        + "://"
        + request.getServerName()
        + ':'
        + request.getServerPort()
        + request.getRequestURI()
        + '?'
        + Objects.requireNonNullElse(request.getQueryString(), "");
  }

  /** Returns the response whose inputs have the values that {@code encoder} gives, or null. */
  @Nullable CachedResponse find(String url, Function<List<Input>, String> encoder) {
    CachedResponse first = responses.getIfPresent(url);
    if (first == null) {
      return null;
    }
    String values = encoder.apply(first.variant().inputs());
    if (values.equals(first.variant().values())) {
      return first;
    }
    CachedResponse other = responses.getIfPresent(url + '\n' + values);
    return other != null && other.variant().inputs().equals(first.variant().inputs())
        ? other
        : null;
  }

  /**
   * Returns the variant for the recorded request, or null if it read too many inputs. It includes
   * the inputs of the URL's other variants, since what is read may depend on a value read earlier.
   */
  @Nullable Variant createVariant(String url, InputRecorder recorder) {
    List<Input> recorded = recorder.getInputs();
    if (recorded.size() > MAX_INPUT_COUNT) {
      return null;
    }
    CachedResponse first = responses.getIfPresent(url);
    List<Input> merged =
        first == null
            ? recorded
            : Stream.concat(recorded.stream(), first.variant().inputs().stream())
                .distinct()
                .sorted()
                .toList();
    List<Input> inputs = inputLists.intern(merged.size() > MAX_INPUT_COUNT ? recorded : merged);
    return new Variant(inputs, recorder.encodeValues(inputs));
  }

  void put(String url, CachedResponse response) {
    CachedResponse first = responses.getIfPresent(url);
    Variant variant = response.variant();
    boolean additional =
        first != null
            && first.variant().inputs().equals(variant.inputs())
            && !first.variant().values().equals(variant.values());
    responses.put(additional ? url + '\n' + variant.values() : url, response);
  }

  /** Packs a body against the first that its handler made. */
  Packed pack(Method handler, byte[] body) {
    return new Packed(
        body,
        samples.computeIfAbsent(
            handler, _ -> Arrays.copyOf(body, Math.min(body.length, SAMPLE_BYTES))));
  }
}
