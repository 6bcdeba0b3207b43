# docs/deploying.md is the guide.

image:
  # Build deploy/Dockerfile, and push it where your cluster can pull.
  repository: tripmate
  # By default the chart's appVersion. The Python image is this tag with "-python" after it.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The chart runs no Redis and holds no secret. This key of this Secret holds Redis's URL,
# which may be that of one server, of Sentinel or of a Redis Cluster.
redis:
  secretName: tripmate
  secretKey: REDIS_URL

# Moves ended runs to your PostgreSQL, whose URL this key of this Secret holds.
archive:
  enabled: false
  secretName: tripmate
  secretKey: TRIPMATE_DATABASE_URL

# A Secret whose keys are settings' names. A pod gets only those that its service lists.
secretName: tripmate
# The keys in it that go to every service whose `secrets` have TRIPMATE_MODEL_API_KEY.
providerKeys:
  - ANTHROPIC_API_KEY
  - AZURE_OPENAI_API_KEY
  - DEEPSEEK_API_KEY
  - GEMINI_API_KEY
  - GOOGLE_API_KEY
  - GROQ_API_KEY
  - MISTRAL_API_KEY
  - OPENROUTER_API_KEY

# Settings for every pod, such as TRIPMATE_MODEL.
settings: {}

# What TRIPMATE_MCP_CONFIG's file would hold under "mcpServers", for every worker.
mcpServers: {}

# The base of links. By default the Ingress's host, or else the gateway's Service.
# The Ingress takes its path, as in https://example.com/travel.
publicUrl: ""

ingress:
  enabled: false
  host: ""
  className: ""
  tlsSecretName: ""
  annotations: {}

autoscaling:
  # Needs KEDA. Without it, each worker runs its `replicas`.
  enabled: true
  prometheusUrl: http://prometheus-operated.monitoring.svc:9090
  # The name of a KEDA TriggerAuthentication, and its authModes, if Prometheus needs one.
  authenticationRef: ""
  authModes: bearer
  scaleDownAfterSeconds: 300

metrics:
  # "podMonitor" for the Prometheus Operator, "annotations" for prometheus.io/scrape, or "none".
  scrape: podMonitor
  # What your Prometheus selects PodMonitors by.
  podMonitorLabels: {}

networkPolicy:
  enabled: true
  # Peers that may call the gateway. Empty allows all.
  gatewayFrom: []
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Add `to` to narrow this to your Redis. A Redis Cluster needs the port of every node.
  redisEgress:
    # Redis, with TLS, Sentinel, Memorystore with TLS, and Azure Managed Redis.
    - ports: [{ port: 6379 }, { port: 6380 }, { port: 26379 }, { port: 6378 }, { port: 10000 }]
  # Applies if the archive is enabled. Add `to` to narrow it to your PostgreSQL.
  archiveEgress:
    - ports: [{ port: 5432 }]
  # For all but the MCP servers: a model or an OTLP collector at a private address.
  extraEgress: []

# Agents of your own, each under its queue's name: carbon-agent for carbon_agent. One is a worker
# like any other, takes all that is under `defaults`, and gets the model's keys. Its code is one of:
#   source: the file's text, as from --set-file agents.carbon-agent.source=carbon-agent.mjs
#   configMap, with file: a ConfigMap of yours, and the key to serve
#   image, with file: your image, built on TripMate's, and the file's path under /app/agents
agents: {}

# Each of these can be set for one service, below.
defaults:
  enabled: true
  # For an autoscaled worker, the fewest.
  replicas: 1
  maxReplicas: 10
  # Jobs at once in each worker, and so the backlog that calls for one replica.
  concurrency: 8
  drainSeconds: 25
  # Whether it runs the "-python" image.
  python: false
  # Whether it may reach public addresses.
  internet: true
  # More rules for its network policy.
  egress: []
  # Merged over the settings for every pod.
  settings: {}
  # The keys of the Secret that it gets. A list replaces the chart's, so add yours to `extraSecrets`.
  secrets: []
  extraSecrets: []
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    # About twice what a busy worker holds.
    limits: { memory: 512Mi }
  # Merged over the hardened one that every container has.
  securityContext: {}
  # /tmp is the only folder that it can write to.
  tmpSize: 256Mi
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  runtimeClassName: ""

# By role: a "worker" takes a queue's jobs and is autoscaled, an "mcp" server has no route to Redis,
# and an "api" or "background" service just runs its `replicas`. One with a `port` gets a Service.
services:
  gateway:
    role: api
    port: 8080
    replicas: 2
    # It may reach public addresses all the same if TRIPMATE_OIDC_ISSUER is among its settings.
    internet: false
    # Reading attachments takes up to 600 MB more.
    resources: { limits: { memory: 1Gi } }
    secrets: [TRIPMATE_BOOTSTRAP_KEY, TRIPMATE_OIDC_CLIENT_SECRET, TRIPMATE_SIGNING_SECRETS]
  approval:
    role: api
    port: 8081
    replicas: 2
    internet: false
    secrets: [TRIPMATE_BOOTSTRAP_KEY, TRIPMATE_SIGNING_SECRETS]
  notifier:
    role: background
    replicas: 2
    secrets: [TRIPMATE_SIGNING_SECRETS, TRIPMATE_SMTP_URL]

  supervisor:
    role: worker
    secrets: [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_SUPERVISOR_AGENT_API_KEY]
  flight-agent:
    role: worker
    python: true
    # Aviationstack's server runs in this pod.
    resources: { limits: { memory: 768Mi } }
    secrets:
      - OPENAI_API_KEY
      - TRIPMATE_MODEL_API_KEY
      - TRIPMATE_MODEL_FLIGHT_AGENT_API_KEY
      - AVIATION_STACK_API_KEY
  hotel-agent:
    role: worker
    secrets:
      [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_HOTEL_AGENT_API_KEY, TAVILY_API_KEY]
  weather-agent:
    role: worker
    secrets: [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_WEATHER_AGENT_API_KEY]
  budget-agent:
    role: worker
    internet: false
  itinerary-agent:
    role: worker
    secrets: [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_ITINERARY_AGENT_API_KEY]
  final-agent:
    role: worker
    secrets: [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_FINAL_AGENT_API_KEY]
  assistant:
    role: worker
    # Any MCP server that you give it as a command runs in this pod.
    resources: { limits: { memory: 768Mi } }
    secrets:
      [OPENAI_API_KEY, TRIPMATE_MODEL_API_KEY, TRIPMATE_MODEL_ASSISTANT_API_KEY, TAVILY_API_KEY]

  mcp-atlas:
    role: mcp
    port: 8000
    replicas: 2
  mcp-guide:
    role: mcp
    port: 8000
    replicas: 2
  mcp-weather:
    role: mcp
    port: 8000
    replicas: 2
    secrets: [OPEN_METEO_API_KEY, OPENWEATHER_API_KEY]
  # One process for every worker's adapters. Without it, a worker starts its own when one is on.
  mcp-suppliers:
    enabled: false
    role: mcp
    port: 8000
    # Each replica sends Overpass two requests at a time, which is all that one address may.
    replicas: 1
  # Off by default: its sandbox needs what the baseline Pod Security Standard forbids.
  mcp-workbench:
    enabled: false
    role: mcp
    port: 8000
    # Interpreters live in this one pod's memory.
    replicas: 1
    python: true
    secrets: [OPENAI_API_KEY, TRIPMATE_IMAGE_API_KEY]
    settings: { TRIPMATE_WORKBENCH_INTERPRETERS: 4 }
    securityContext:
      seccompProfile: { type: Unconfined }
      appArmorProfile: { type: Unconfined }
    tmpSize: 1Gi
    resources:
      requests: { cpu: 250m, memory: 1Gi }
      limits: { memory: 6Gi }
