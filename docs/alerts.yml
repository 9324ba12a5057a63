# Example Prometheus rules; docs/operations.md has the scrape job and what to do about each.
# Every worker reports the same gauges, hence max. Counters are each process's own, hence sum.
groups:
  - name: silovator
    rules:
      - alert: SiloNoWorker
        expr: absent(up{job="silovator-worker"} == 1)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: No worker answers, so readers build from MySQL.

      - alert: SiloStageStalled
        expr: max by (stage) (silo_stalled) == 1
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Changes are held up at {{ $labels.stage }}; `silovator status` gives the cause."

      - alert: SiloMatcherBehind
        expr: max(silo_position{of="settled"}) < max(silo_position{of="executed"} offset 1m)
        for: 5m
        labels: {severity: page}
        annotations:
          summary: The matcher is more than a minute behind MySQL.

      - alert: SiloLagHigh
        # 5 is silo.max-staleness. Past it, readers build what the worker has not.
        expr: histogram_quantile(0.99, sum by (le) (rate(silo_lag_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "One change in a hundred takes over {{ $value | humanizeDuration }} to reach its document."

      - alert: SiloDocumentsParked
        expr: max by (silo) (silo_parked) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} documents of {{ $labels.silo }} cannot be built; see `silovator failed`."

      - alert: SiloDrift
        expr: sum by (fault) (increase(silo_drift_total[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "An audit found {{ $labels.fault }} documents; the worker's log names them."

      - alert: SiloMalformedEvents
        expr: max(silo_events_malformed) > 0
        labels: {severity: ticket}
        annotations:
          summary: Messages that are not events reached the stream; see `silovator failed`.

      - alert: SiloTaskInterrupted
        expr: max(silo_loops_interrupted) > 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: A background task keeps failing; `silovator status` names it.

      - alert: SiloLeftSwitchedOff
        expr: max by (silo) (silo_switched_off) == 1
        for: 1h
        labels: {severity: ticket}
        annotations:
          summary: "Every read of {{ $labels.silo }} has gone to MySQL for an hour."
