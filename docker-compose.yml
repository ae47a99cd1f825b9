# Secrets have no defaults: put POSTGRES_PASSWORD and S3_SECRET_KEY in .env (see docs/operations.md).
name: varloom

x-varloom: &varloom
  build: .
  image: varloom:local
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  env_file: .env
  networks: [default, blobs]
  depends_on:
    postgres: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }
    s3: { condition: service_healthy }
  environment:
    DATABASE_URL: postgres://varloom:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres:5432/varloom
    TEMPORAL_ADDRESS: temporal:7233
    VARLOOM_BLOB_STORE: s3://varloom
    VARLOOM_S3_ENDPOINT: http://s3:8333
    VARLOOM_S3_ACCESS_KEY_ID: varloom
    VARLOOM_S3_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set S3_SECRET_KEY in .env}
    VARLOOM_JOB_PARALLELISM: ${VARLOOM_JOB_PARALLELISM:-32}
    VARLOOM_METRICS_PORT: 9464

x-checks: &checks
  interval: 5s
  timeout: 8s
  retries: 24

services:
  api:
    <<: *varloom
    command: [api]
    ports: ['${API_BIND:-127.0.0.1:8080}:8080']
    volumes: ['api-home:/data']
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, 'http://127.0.0.1:8080/readyz']

  # docker compose up --scale worker=N. Each has a home of its own, which holds only copies and scratch.
  worker:
    <<: *varloom
    command: [worker]
    volumes: [/data]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, --output, /dev/null, 'http://127.0.0.1:9464/metrics']

  postgres:
    image: postgres:15
    restart: unless-stopped
    # Statements and rows can hold patient data, so they stay out of the log.
    command:
      [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: varloom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, varloom]

  temporal-schema:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes: ['./deploy:/deploy:ro']
    entrypoint: [sh, /deploy/temporal-schema.sh]

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: varloom
      POSTGRES_PWD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /deploy/temporal-config.yml
    volumes: ['./deploy:/deploy:ro']
    healthcheck:
      <<: *checks
      test: [CMD, nc, -z, localhost, '7233']

  temporal-namespace:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    volumes: ['./deploy:/deploy:ro']
    entrypoint: [sh, /deploy/temporal-namespace.sh]

  # Whoever can reach Temporal is an operator, so its UI is published on loopback only.
  temporal-ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ['127.0.0.1:8233:8080']

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Beside the S3 port it opens a gRPC port that asks for no key, so only those who hold the key share its network.
    networks: [blobs]
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: varloom
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set S3_SECRET_KEY in .env}
    volumes: ['s3:/data']
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8333/healthz']

networks:
  blobs: { internal: true }

volumes:
  api-home:
  postgres:
  s3:
