package dev.silovator.store;

import java.util.Arrays;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Shorthand for MongoDB's aggregation expressions, in which conditional writes are stated. */
final class Expressions {
  static final BsonString REMOVE = new BsonString("$$REMOVE");
  static final BsonString ROOT = new BsonString("$$ROOT");

  private Expressions() {}

  static BsonString field(String name) {
    return new BsonString("$" + name);
  }

  static BsonInt64 number(long value) {
    return new BsonInt64(value);
  }

  static BsonDateTime time(long millis) {
    return new BsonDateTime(millis);
  }

  /** Keeps a value such as "$uicideboy$" from being read as a field's name. */
  static BsonDocument literal(BsonValue value) {
    return new BsonDocument("$literal", value);
  }

  static BsonDocument op(String operator, BsonValue... operands) {
    return new BsonDocument("$" + operator, new BsonArray(Arrays.asList(operands)));
  }

  static BsonDocument when(BsonValue condition, BsonValue then, BsonValue otherwise) {
    return op("cond", condition, then, otherwise);
  }

  static BsonDocument replaceWith(BsonValue document) {
    return new BsonDocument("$replaceWith", document);
  }

  static BsonDocument set(BsonDocument fields) {
    return new BsonDocument("$set", fields);
  }

  /**
   * Returns the stage that empties a document of another epoch, or starts one that did not exist.
   */
  static BsonDocument enterEpoch(long epoch, BsonDocument extra) {
    return replaceWith(
        when(op("eq", field("epoch"), number(epoch)), ROOT, empty(field("_id"), epoch, extra)));
  }

  /** Returns a document that nothing has built or marked. */
  static BsonDocument empty(BsonString id, long epoch, BsonDocument extra) {
    return extra
        .append("_id", id)
        .append("epoch", number(epoch))
        .append("at", number(-1))
        .append("dirtyAt", number(-1));
  }
}
