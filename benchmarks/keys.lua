-- wrk URL -- PATTERN FIRST LAST SEED asks for the pattern with ids from FIRST to LAST, by Zipf's law:
-- the nth id is asked for about 1/n as often as the first. The seed -2 asks for each in turn.
local pattern, first, count, turn
local requests = {}

function init(args)
  pattern, first = args[1], tonumber(args[2])
  count = tonumber(args[3]) - first + 1
  math.randomseed(tonumber(args[4]))
  turn = args[4] == "-2" and 0
end

function request()
  local id = first + math.floor((count + 1) ^ math.random()) - 1
  if turn then
    id, turn = first + turn % count, turn + 1
  end
  requests[id] = requests[id] or wrk.format("GET", string.format(pattern, id))
  return requests[id]
end

function done(summary, latency)
  local e = summary.errors
  print(string.format("result %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), e.connect + e.read + e.write + e.status + e.timeout))
end
