# From the project's root: docker build -f deploy/Dockerfile -t rhymebot .
FROM python:3.13-slim

# Named one by one, so that a config.toml with tokens never enters the image.
COPY pyproject.toml README.md LICENSE /src/
COPY adapters /src/adapters
COPY bot /src/bot
COPY engine /src/engine
RUN pip install --no-cache-dir /src \
    && useradd --system --home-dir /data rhymebot \
    && install -d -o rhymebot -m 700 /data

USER rhymebot
WORKDIR /data
ENV RHYMEBOT_DATABASE=/data/rhymebot.sqlite3 RHYMEBOT_CACHE=/data/cache
VOLUME /data
ENTRYPOINT ["rhymebot"]
CMD ["run"]
