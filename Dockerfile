FROM python:3.11-slim

COPY pyproject.toml README.md /src/
COPY spoons_api /src/spoons_api
RUN pip install --no-cache-dir /src && rm -r /src
RUN useradd --uid 10001 --no-create-home spoons && install -d -o spoons /data

USER 10001
# Mount a volume here. There is no VOLUME line, because some platforms refuse an image that has one.
WORKDIR /data
ENV SPOONS_HOST=0.0.0.0 SPOONS_STORE=sqlite:////data/spoons.db
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
  CMD ["python", "-c", "import http.client, os, sys; from spoons_api.settings import Settings; c = http.client.HTTPConnection('127.0.0.1', Settings.read(os.environ).port); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]

CMD ["spoons", "serve"]
