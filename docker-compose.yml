# A Neo4j for `--store bolt://127.0.0.1:7687`. Set NEO4J_PASSWORD (8 characters or more, no "/"), then:
#   docker compose up --detach --wait
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it to a password of 8 characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_default__advertised__address: 127.0.0.1
      NEO4J_browser_remote__content__hostname__whitelist: localhost,127.0.0.1
      NEO4J_dbms_security_http__access__control__allow__origin: http://127.0.0.1:7474
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 400m
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_checkpoint_interval_time: 20s
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474/"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 3m
    stop_grace_period: 2m

volumes:
  data:
