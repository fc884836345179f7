FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT=/app
WORKDIR /src
# Dependencies first, so that a change to the code reuses this layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 friendless && install -d -o friendless /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH
USER friendless
# The SQLite file and its backups, and what `friendless init` writes.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["friendless", "health"]
ENTRYPOINT ["friendless"]
CMD ["run"]
