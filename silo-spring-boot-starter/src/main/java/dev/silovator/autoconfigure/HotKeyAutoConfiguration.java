package dev.silovator.autoconfigure;

import dev.silovator.read.HotKeyReporter;
import dev.silovator.read.TieredSilos;
import dev.silovator.store.HotKeyRepository;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Import;

/** Reports the keys that this process reads to the workers' auditor. */
@AutoConfiguration(after = SiloAutoConfiguration.class)
@ConditionalOnBean(TieredSilos.class)
@Import({HotKeyRepository.class, HotKeyReporter.class})
public final class HotKeyAutoConfiguration {}
