# The fleet on one host. docs/deploying.md is the guide.
#   docker compose up --build --wait --scale hotel-agent=5
#   docker compose exec gateway tripmate keys create --tenant acme --role admin --name first
name: tripmate

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }

x-small-image: &small-image { context: ., dockerfile: deploy/Dockerfile, target: runtime }
x-python-image: &python-image { context: ., dockerfile: deploy/Dockerfile, target: python }

# These override .env, whose addresses are the host's.
x-settings: &settings
  REDIS_URL: redis://redis:6379
  TRIPMATE_HOST: 0.0.0.0
  TRIPMATE_PORT: 8080
  TRIPMATE_APPROVAL_PORT: 8081
  TRIPMATE_OPS_PORT: 9464
  TRIPMATE_PUBLIC_URL: ${TRIPMATE_PUBLIC_URL:-http://127.0.0.1:${TRIPMATE_PORT:-8080}}
  TRIPMATE_APPROVAL_URL: http://approval:8081
  TRIPMATE_MCP_ATLAS_URL: http://mcp-atlas:8000/mcp
  TRIPMATE_MCP_GUIDE_URL: http://mcp-guide:8000/mcp
  TRIPMATE_MCP_SUPPLIERS_URL: ${TRIPMATE_MCP_SUPPLIERS_URL:+http://mcp-suppliers:8000/mcp}
  TRIPMATE_MCP_WEATHER_URL: http://mcp-weather:8000/mcp
  TRIPMATE_MCP_WORKBENCH_URL: http://mcp-workbench:8000/mcp
  TRIPMATE_MCP_CONFIG: ${TRIPMATE_MCP_CONFIG:+/etc/tripmate/mcp.json}
  TRIPMATE_DRAIN_SECONDS: ${TRIPMATE_DRAIN_SECONDS:-25}
  # Every secret is blanked here, and a service takes back its own by naming it with no value.
  ANTHROPIC_API_KEY: ""
  AVIATION_STACK_API_KEY: ""
  AZURE_OPENAI_API_KEY: ""
  DEEPSEEK_API_KEY: ""
  GEMINI_API_KEY: ""
  GOOGLE_API_KEY: ""
  GROQ_API_KEY: ""
  MISTRAL_API_KEY: ""
  OPENAI_API_KEY: ""
  OPENROUTER_API_KEY: ""
  OPENWEATHER_API_KEY: ""
  OPEN_METEO_API_KEY: ""
  TAVILY_API_KEY: ""
  TRIPMATE_API_KEY: ""
  TRIPMATE_BOOTSTRAP_KEY: ""
  TRIPMATE_IMAGE_API_KEY: ""
  TRIPMATE_MODEL_API_KEY: ""
  TRIPMATE_MODEL_ASSISTANT_API_KEY: ""
  TRIPMATE_MODEL_FINAL_AGENT_API_KEY: ""
  TRIPMATE_MODEL_FLIGHT_AGENT_API_KEY: ""
  TRIPMATE_MODEL_HOTEL_AGENT_API_KEY: ""
  TRIPMATE_MODEL_ITINERARY_AGENT_API_KEY: ""
  TRIPMATE_MODEL_SUPERVISOR_AGENT_API_KEY: ""
  TRIPMATE_MODEL_WEATHER_AGENT_API_KEY: ""
  TRIPMATE_OIDC_CLIENT_SECRET: ""
  TRIPMATE_SIGNING_SECRETS: ""
  TRIPMATE_SMTP_URL: ""

x-model-settings: &model-settings
  <<: *settings
  ANTHROPIC_API_KEY:
  AZURE_OPENAI_API_KEY:
  DEEPSEEK_API_KEY:
  GEMINI_API_KEY:
  GOOGLE_API_KEY:
  GROQ_API_KEY:
  MISTRAL_API_KEY:
  OPENAI_API_KEY:
  OPENROUTER_API_KEY:
  TRIPMATE_MODEL_API_KEY:

x-api-settings: &api-settings
  <<: *settings
  TRIPMATE_BOOTSTRAP_KEY:
  TRIPMATE_SIGNING_SECRETS:

x-service: &service
  <<: *hardened
  build: *small-image
  env_file: [{ path: .env, required: false }]
  environment: *settings
  networks: [default, store]
  # The parts of a duration add up: the drain, and five seconds more.
  stop_grace_period: ${TRIPMATE_DRAIN_SECONDS:-25}s5s
  depends_on:
    redis: &healthy { condition: service_healthy }

x-worker: &worker
  <<: *service
  # For a configured MCP server that npx downloads.
  tmpfs: ["/tmp:exec"]
  volumes:
    - &mcp-config
      type: bind
      source: ${TRIPMATE_MCP_CONFIG:-/dev/null}
      target: /etc/tripmate/mcp.json
      read_only: true
  # This also keeps the servers up while the workers drain.
  depends_on: { redis: *healthy, mcp-atlas: *healthy, mcp-guide: *healthy, mcp-weather: *healthy }

# An MCP server cannot reach Redis, and gets from .env only what it names.
x-mcp-server: &mcp-server
  <<: *hardened
  build: *small-image
  stop_grace_period: 15s
  healthcheck: { test: [CMD, node, /app/healthcheck.mjs, "8000"] }

x-mcp-settings: &mcp-settings
  TRIPMATE_LOG_LEVEL:
  TRIPMATE_OFFLINE:

services:
  redis:
    <<: *hardened
    image: redis:8-alpine
    user: redis
    command: >-
      redis-server --appendonly yes --appendfsync ${REDIS_APPENDFSYNC:-everysec}
      --maxmemory ${REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction --protected-mode no
    volumes: ["redis:/data"]
    networks: [store]
    stop_grace_period: 60s
    healthcheck: { test: [CMD, redis-cli, -e, ping], interval: 5s, start_period: 120s }

  # The archive. It does not start without POSTGRES_PASSWORD, and nothing waits for it.
  postgres:
    <<: *hardened
    profiles: [archive]
    image: postgres:17-alpine
    user: postgres
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    environment:
      POSTGRES_USER: tripmate
      POSTGRES_PASSWORD:
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]
    stop_grace_period: 60s
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1], interval: 5s, start_period: 120s }

  gateway:
    <<: *service
    command: serve gateway
    environment:
      <<: *api-settings
      TRIPMATE_OIDC_CLIENT_SECRET:
      # It calls only the atlas, for a travel policy's places, and has no such file.
      TRIPMATE_MCP_CONFIG: ""
    ports: ["127.0.0.1:${TRIPMATE_PORT:-8080}:8080"]
    depends_on: { redis: *healthy, approval: *healthy }

  approval:
    <<: *service
    command: serve approval
    environment: *api-settings

  notifier:
    <<: *service
    command: serve notifier
    environment:
      <<: *settings
      TRIPMATE_SIGNING_SECRETS:
      TRIPMATE_SMTP_URL:

  supervisor:
    <<: *worker
    command: serve supervisor
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_SUPERVISOR_AGENT_API_KEY:

  flight-agent:
    <<: *worker
    build: *python-image
    command: serve flight-agent
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_FLIGHT_AGENT_API_KEY:
      AVIATION_STACK_API_KEY:

  hotel-agent:
    <<: *worker
    command: serve hotel-agent
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_HOTEL_AGENT_API_KEY:
      TAVILY_API_KEY:

  weather-agent:
    <<: *worker
    command: serve weather-agent
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_WEATHER_AGENT_API_KEY:

  budget-agent:
    <<: *worker
    command: serve budget-agent

  itinerary-agent:
    <<: *worker
    command: serve itinerary-agent
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_ITINERARY_AGENT_API_KEY:

  final-agent:
    <<: *worker
    command: serve final-agent
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_FINAL_AGENT_API_KEY:

  assistant:
    <<: *worker
    command: serve assistant
    networks: [default, store, workbench]
    environment:
      <<: *model-settings
      TRIPMATE_MODEL_ASSISTANT_API_KEY:
      TAVILY_API_KEY:

  # An agent of your own, or by default the example. Copy this service for a second one.
  outside-agent:
    <<: *worker
    profiles: [agent]
    command: [serve, "/app/agents/${AGENT_FILE:-carbon-agent.mjs}"]
    environment: *model-settings
    volumes:
      - *mcp-config
      - type: bind
        source: ${AGENT_FOLDER:-./examples}
        target: /app/agents
        read_only: true

  mcp-atlas:
    <<: *mcp-server
    command: mcp atlas --port 8000
    environment:
      <<: *mcp-settings
      FRANKFURTER_URL:

  mcp-guide:
    <<: *mcp-server
    command: mcp guide --port 8000
    environment:
      <<: *mcp-settings
      WIKIVOYAGE_CONTACT:
      WIKIVOYAGE_URL:

  mcp-weather:
    <<: *mcp-server
    command: mcp weather --port 8000
    environment:
      <<: *mcp-settings
      OPENWEATHER_API_KEY:
      OPENWEATHER_URL:
      OPEN_METEO_API_KEY:
      OPEN_METEO_ARCHIVE_URL:
      OPEN_METEO_GEOCODING_URL:
      OPEN_METEO_URL:

  # One process for every worker's adapters. Without it, a worker starts its own when one is on.
  mcp-suppliers:
    <<: *mcp-server
    profiles: [suppliers]
    command: mcp suppliers --port 8000
    environment:
      <<: *mcp-settings
      KIWI_MCP_URL:
      OVERPASS_URL:
      TRIPMATE_KIWI:
      TRIPMATE_OVERPASS:
      TRIPMATE_TRIVAGO:
      TRIVAGO_MCP_URL:

  # Docker's default profiles forbid the namespaces that the sandbox is made of. So this one
  # container goes without them, only on request, on a network that only the assistant shares.
  mcp-workbench:
    <<: *mcp-server
    profiles: [workbench]
    build: *python-image
    command: mcp workbench --port 8000
    security_opt: ["no-new-privileges:true", seccomp=unconfined, apparmor=unconfined]
    networks: [workbench]
    mem_limit: ${WORKBENCH_MEMORY_LIMIT:-6g}
    pids_limit: 256
    environment:
      <<: *mcp-settings
      OPENAI_API_KEY:
      TRIPMATE_IMAGE_API_KEY:
      TRIPMATE_IMAGE_MODEL:
      TRIPMATE_IMAGE_URL:
      TRIPMATE_WORKBENCH_CALL_SECONDS:
      TRIPMATE_WORKBENCH_DISK_MB:
      TRIPMATE_WORKBENCH_IDLE_SECONDS:
      TRIPMATE_WORKBENCH_INTERPRETERS: ${TRIPMATE_WORKBENCH_INTERPRETERS:-4}
      TRIPMATE_WORKBENCH_MEMORY_MB:

  ollama:
    <<: *hardened
    profiles: [ollama]
    # Before 0.31.2 it ignored the JSON schema when a model's thinking was off.
    image: ollama/ollama:0.33.3
    volumes: ["ollama:/root/.ollama"]
    environment:
      # Ollama cuts a longer prompt silently, so both sides take one number.
      OLLAMA_CONTEXT_LENGTH: ${TRIPMATE_MODEL_CONTEXT_TOKENS:-4096}
    healthcheck: { test: [CMD, ollama, list], interval: 10s }

  jaeger:
    <<: *hardened
    profiles: [tracing]
    image: jaegertracing/jaeger:2.5.0
    ports: ["127.0.0.1:16686:16686"]

  prometheus:
    <<: *hardened
    profiles: [dashboards]
    image: prom/prometheus:v3.4.0
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    <<: *hardened
    profiles: [dashboards]
    image: grafana/grafana:12.0.0
    volumes:
      - ./deploy/monitoring/grafana:/etc/grafana/provisioning:ro
      - grafana:/var/lib/grafana
    # Anyone on this host may look, and there is no account with a default password.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]

networks:
  # Redis has no password, so it is on a network of its own, with no way out.
  store: { internal: true }
  workbench:

volumes:
  redis:
  postgres:
  ollama:
  prometheus:
  grafana:
