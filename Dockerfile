FROM python:3.11-slim

COPY pyproject.toml README.md /src/
COPY spoons_api /src/spoons_api
RUN pip install --no-cache-dir '/src[redis]' && rm -r /src
RUN useradd --uid 10001 --no-create-home spoons && install -d -o spoons /data

USER 10001
WORKDIR /data
VOLUME /data
ENV SPOONS_HOST=0.0.0.0 SPOONS_PORT=8000 SPOONS_STORE=sqlite:////data/spoons.db
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
  CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SPOONS_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]

CMD ["spoons", "serve"]
