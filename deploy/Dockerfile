# From the repository's root:
#   docker build -f deploy/Dockerfile -t tripmate:0.1.0 .
#   docker build -f deploy/Dockerfile -t tripmate:0.1.0-python --target python .

FROM node:24-trixie-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --include=dev --ignore-scripts --no-audit && npm run -s build

FROM node:24-trixie-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# Source maps and type declarations are much of the size, and nothing loads them.
RUN npm ci --omit=dev --workspaces=false --ignore-scripts --no-audit \
  && find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete

FROM node:24-trixie-slim AS runtime
RUN apt-get update \
  && apt-get install -y --no-install-recommends tini \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY package.json LICENSE deploy/healthcheck.mjs ./
COPY --from=build /src/dist dist
# The second link lets an agent in /app/agents import tripmate/agent, even beside its own package.json.
RUN ln -s /app/dist/js/tripmate.js /usr/local/bin/tripmate && ln -s .. node_modules/tripmate
# /tmp is the only folder that a container needs to write to.
ENV NODE_ENV=production HOME=/tmp TRIPMATE_HOST=0.0.0.0 TRIPMATE_OPS_PORT=9464
# By number, so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8080 8081 9464
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["node", "/app/healthcheck.mjs"]
ENTRYPOINT ["tini", "--", "tripmate"]
CMD ["serve", "all"]

# For the flight agent, which starts AviationStack's server, and for the workbench.
FROM runtime AS python
USER 0:0
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates python3.13 \
  && rm -rf /var/lib/apt/lists/*
COPY --from=astral/uv:0.12 /uv /uvx /usr/local/bin/
ENV UV_PYTHON=3.13 UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1 TRIPMATE_WORKBENCH_DIR=/opt/workbench
# The flight agent finds this on the PATH, so a start downloads nothing.
RUN UV_TOOL_DIR=/opt/uv-tools UV_TOOL_BIN_DIR=/usr/local/bin \
  uv tool install --compile-bytecode --with "mcp<2" aviationstack-mcp
# A build may not create the namespaces that the sandbox's check needs.
RUN tripmate workbench setup --no-check
USER 1000:1000

# The last stage is the default target.
FROM runtime
