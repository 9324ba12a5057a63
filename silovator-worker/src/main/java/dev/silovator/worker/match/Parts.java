package dev.silovator.worker.match;

import dev.silovator.broker.Announcer;
import dev.silovator.broker.Broker;
import dev.silovator.build.Keys;
import dev.silovator.build.Model;
import dev.silovator.definition.Definitions;
import dev.silovator.mysql.Pools;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Members;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import dev.silovator.worker.job.Routine;
import dev.silovator.worker.listener.ListenerSupervisor;
import dev.silovator.worker.regenerate.Regenerators;

/** What a matcher works with, gathered so that it can be injected as one. */
public record Parts(
    SiloProperties settings,
    Definitions definitions,
    Pools pools,
    Store store,
    Checkpoints checkpoints,
    Shapes shapes,
    Members members,
    Broker broker,
    Announcer announcer,
    Model model,
    Keys keys,
    Regenerators regenerators,
    Routine routine,
    ListenerSupervisor listeners,
    CommitWaiter commitWaiter,
    SetAside setAside) {}
