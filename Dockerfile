FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/ustolu && /opt/ustolu/bin/pip install --no-cache-dir -c requirements.txt .

FROM python:3.11-slim
COPY --from=build /opt/ustolu /opt/ustolu
RUN useradd --uid 10001 --no-create-home ustolu \
    && install -d -o ustolu /data \
    && install -d -o ustolu -m 700 /backups
ENV PATH=/opt/ustolu/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    USTOLU_IN_CONTAINER=true \
    USTOLU_DATABASE_URL=sqlite:////data/ustolu.sqlite
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["ustolu", "serve"]
