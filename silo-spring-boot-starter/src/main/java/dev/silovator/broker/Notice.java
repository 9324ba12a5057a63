package dev.silovator.broker;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** What every instance's memory tier is told. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "notice")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Notice.Progress.class, name = "progress"),
  @JsonSubTypes.Type(value = Notice.Evict.class, name = "evict"),
  @JsonSubTypes.Type(value = Notice.EvictAll.class, name = "evict-all")
})
public sealed interface Notice {

  /**
   * One round of the matcher, sent after its marks are stored. Tags, not keys, so that memory stays
   * right for a document that the store has since dropped or replaced, or never had.
   *
   * @param epoch the epoch of the positions
   * @param term the matcher's term
   * @param sequence counts the term's rounds, so that a gap shows
   * @param position the position at which the tags were reached
   * @param matched as in the checkpoint
   * @param settled as in the checkpoint
   * @param tags the tags that the round reached
   */
  record Progress(
      long epoch,
      long term,
      long sequence,
      long position,
      long matched,
      long settled,
      List<Long> tags)
      implements Notice {}

  /**
   * Says that documents were rewritten or removed for a reason other than an event.
   *
   * @param silo the silo's name
   * @param keys the spelt keys
   */
  record Evict(String silo, List<String> keys) implements Notice {}

  /** Stands for evictions that may have been lost. */
  record EvictAll() implements Notice {}

  static Notice decode(byte[] bytes) {
    return JsonMapper.shared().readValue(bytes, Notice.class);
  }

  default byte[] encode() {
    return JsonMapper.shared().writeValueAsBytes(this);
  }
}
