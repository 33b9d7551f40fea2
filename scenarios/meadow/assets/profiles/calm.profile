{
  "format_version": 1,
  "name": "Calm",
  "type": "weather",
  "values": { "fall_seconds": 2, "gap_seconds": 0.75 }
}
