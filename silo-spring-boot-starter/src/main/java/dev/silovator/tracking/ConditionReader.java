package dev.silovator.tracking;

import dev.silovator.tracking.Operand.Value;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Picks from WHERE and ON the terms that are joined to the top by AND and OR alone. */
final class ConditionReader {
  private final ExpressionReader expressions;
  private final QueryReader queries;

  ConditionReader(ExpressionReader expressions, QueryReader queries) {
    this.expressions = expressions;
    this.queries = queries;
  }

  /** Adds a clause to the condition of the scope's block. */
  void read(@Nullable Expression expression, Term.Clause clause, Scope scope) {
    if (expression != null) {
      Condition condition = condition(expression, clause, scope);
      scope.block().condition = scope.block().condition.and(condition);
    }
  }

  private Condition condition(Expression bracketed, Term.Clause clause, Scope scope) {
    Expression expression = ExpressionReader.unwrap(bracketed);
    if (expression instanceof AndExpression and) {
      return condition(and.getLeftExpression(), clause, scope)
          .and(condition(and.getRightExpression(), clause, scope));
    }
    if (expression instanceof OrExpression or) {
      return condition(or.getLeftExpression(), clause, scope)
          .or(condition(or.getRightExpression(), clause, scope));
    }
    if (expression instanceof EqualsTo equals) {
      return equal(
          clause, row(equals.getLeftExpression(), scope), row(equals.getRightExpression(), scope));
    }
    if (expression instanceof ExistsExpression exists
        && !exists.isNot()
        && exists.getRightExpression() instanceof Select select) {
      return Condition.of(
          List.of(new Term.Within(clause, List.of(), queries.query(select, scope, true))));
    }
    if (expression instanceof InExpression in && !in.isNot()) {
      if (in.getRightExpression() instanceof ParenthesedSelect select) {
        List<@Nullable Operand> left = row(in.getLeftExpression(), scope);
        Subquery query = queries.query(select, scope, false);
        query.compareWith(left);
        return Condition.of(List.of(new Term.Within(clause, left, query)));
      }
      // The template has made one row of every list of values.
      if (in.getRightExpression() instanceof ParenthesedExpressionList<?> list
          && list.size() == 1) {
        return equal(clause, row(in.getLeftExpression(), scope), asList(row(list, scope)));
      }
    }
    refuseSwallowedOr(expression);
    expressions.read(expression, scope);
    return Condition.TRUE;
  }

  private List<@Nullable Operand> row(Expression expression, Scope scope) {
    refuseSwallowedOr(expression);
    List<@Nullable Operand> row = new ArrayList<>();
    if (ExpressionReader.unwrap(expression) instanceof ParenthesedExpressionList<?> list) {
      list.forEach(element -> row.add(expressions.operand(element, scope)));
    } else {
      row.add(expressions.operand(expression, scope));
    }
    return row;
  }

  private static List<@Nullable Operand> asList(List<@Nullable Operand> row) {
    List<@Nullable Operand> marked = new ArrayList<>();
    int list = -1;
    for (Operand operand : row) {
      if (operand instanceof Value value) {
        list = list < 0 ? value.slot() : list;
        marked.add(new Value(value.slot(), list));
      } else {
        marked.add(operand);
      }
    }
    return marked;
  }

  private static Condition equal(
      Term.Clause clause, List<@Nullable Operand> left, List<@Nullable Operand> right) {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; left.size() == right.size() && i < left.size(); i++) {
      Operand one = left.get(i);
      Operand other = right.get(i);
      if (one != null && other != null) {
        terms.add(new Term.Equal(clause, one, other));
      }
    }
    return Condition.of(terms);
  }

  /**
   * Some of JSqlParser's operators take all that follows as their operand. An OR lost inside one
   * would make its neighbours look like top-level terms.
   */
  private static void refuseSwallowedOr(Expression term) {
    int nesting = 0;
    int cases = 0;
    for (Token token : Lexer.tokens(term.toString())) {
      nesting += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      cases = Math.max(0, cases + (token.is("case") ? 1 : token.is("end") ? -1 : 0));
      if (nesting == 0 && cases == 0 && token.is("or")) {
        throw new Unreadable("an OR in it needs brackets around the term before it");
      }
    }
  }
}
