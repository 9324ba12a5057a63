package dev.silovator.worker.listener;

/**
 * A change that a listener could not handle.
 *
 * @param listener the listener's bean and method
 * @param change the kind of change, the table and the row's key
 * @param error the last failure
 */
public record DeadLetter(String listener, String change, String error) {}
