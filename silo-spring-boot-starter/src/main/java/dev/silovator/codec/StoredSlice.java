package dev.silovator.codec;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Sort;

/**
 * The stored form of a Spring Data {@link Slice} or {@link Page}.
 *
 * @param request null if the slice is unpaged
 * @param total the number of elements on all pages, or null if the slice is not a page
 */
record StoredSlice<T>(
    List<T> content,
    @Nullable Request request,
    List<Order> sort,
    @Nullable Long total,
    boolean hasNext) {

  private static final List<Class<?>> SUPPORTED_CLASSES =
      List.of(PageImpl.class, SliceImpl.class, ImmutablePage.class, ImmutableSlice.class);

  record Request(int number, int size) {}

  record Order(
      String property, Sort.Direction direction, boolean ignoreCase, Sort.NullHandling nulls) {}

  /** Throws {@link IllegalArgumentException} if {@code slice} or its pageable is a custom class. */
  static <T> StoredSlice<T> from(Slice<T> slice, String path) {
    Pageable pageable = slice.getPageable();
    if (!SUPPORTED_CLASSES.contains(slice.getClass())
        || (pageable.isPaged() && pageable.getClass() != PageRequest.class)) {
      throw new IllegalArgumentException(
          "%s holds a %s with a %s, which cannot be stored. Use PageImpl or SliceImpl with a PageRequest."
              .formatted(path, slice.getClass().getName(), pageable.getClass().getName()));
    }
    return new StoredSlice<>(
        slice.getContent(),
        pageable.isPaged() ? new Request(pageable.getPageNumber(), pageable.getPageSize()) : null,
        slice.getSort().stream()
            .map(order ->
                new Order(
                    order.getProperty(),
                    order.getDirection(),
                    order.isIgnoreCase(),
                    order.getNullHandling()))
            .toList(),
        slice instanceof Page<T> page ? page.getTotalElements() : null,
        slice.hasNext());
  }

  Slice<T> toSlice() {
    Sort orders =
        Sort.by(
            sort.stream()
                .map(order ->
                    new Sort.Order(
                        order.direction(), order.property(), order.ignoreCase(), order.nulls()))
                .toList());
    Pageable pageable =
        request == null
            ? Pageable.unpaged(orders)
            : PageRequest.of(request.number(), request.size(), orders);
    return total == null
        ? new ImmutableSlice<>(content, pageable, hasNext)
        : new ImmutablePage<>(content, pageable, total);
  }

  /** The iterator of {@link PageImpl} can remove elements, and all callers share a stored page. */
  private static final class ImmutablePage<T> extends PageImpl<T> {
    private static final long serialVersionUID = 1L;

    ImmutablePage(List<T> content, Pageable pageable, long total) {
      super(content, pageable, total);
    }

    @Override
    public Iterator<T> iterator() {
      return getContent().iterator();
    }
  }

  private static final class ImmutableSlice<T> extends SliceImpl<T> {
    private static final long serialVersionUID = 1L;

    ImmutableSlice(List<T> content, Pageable pageable, boolean hasNext) {
      super(content, pageable, hasNext);
    }

    @Override
    public Iterator<T> iterator() {
      return getContent().iterator();
    }
  }
}
