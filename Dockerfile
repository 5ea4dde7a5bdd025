FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/rushlight \
 && /opt/rushlight/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim
# The font lets maps and charts write more than the Latin alphabet.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends fonts-dejavu-core \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 10001 rushlight \
 && install --directory --owner rushlight /data
COPY --from=build /opt/rushlight /opt/rushlight
ENV PATH=/opt/rushlight/bin:$PATH RUSHLIGHT_DATA=/data XDG_CACHE_HOME=/data/cache
USER rushlight
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["rushlight", "health"]
ENTRYPOINT ["rushlight"]
CMD ["serve"]
