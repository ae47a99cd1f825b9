FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

# Debian and not Alpine: Temporal's worker and DuckDB need glibc.
FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    bcftools bwa ca-certificates cnvkit curl delly fastp freebayes minimap2 postgresql-client samtools sniffles \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/varloom
COPY --from=build /src/package.json /src/LICENSE ./
COPY --from=build /src/bin bin
COPY --from=build /src/dist dist
COPY --from=build /src/node_modules node_modules
RUN ln -s /opt/varloom/bin/varloom.js /usr/local/bin/varloom && install -d -o node -g node -m 700 /data
USER node
ENV VARLOOM_HOME=/data VARLOOM_HOST=0.0.0.0 VARLOOM_PORT=8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["varloom"]
CMD ["api"]
