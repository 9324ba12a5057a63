package dev.silovator.bench.fans;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

/** Brings this package's entities and presenter to the worker's executable jar. */
@AutoConfigurationPackage
public final class FanModel {}
