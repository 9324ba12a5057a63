package dev.silovator.events;

/**
 * An event's place in its publisher's output, from which a consumer can tell that none is missing.
 *
 * @param publisher names one run of a publisher, from one checkpoint
 * @param previous the position of that run's last complete transaction or heartbeat, or its
 *     checkpoint
 * @param part counts the messages of one transaction from 0
 * @param last whether this message ends its transaction
 */
public record Chain(String publisher, long previous, int part, boolean last) {}
