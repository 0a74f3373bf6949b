FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/formwright
COPY requirements/base.txt /tmp/base.txt
RUN /opt/formwright/bin/pip install --no-cache-dir --require-hashes -r /tmp/base.txt
COPY . /source
RUN /opt/formwright/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home formwright \
    && install -d -o formwright -m 700 /data /data/model
COPY --from=build /opt/formwright /opt/formwright
ENV PATH=/opt/formwright/bin:$PATH FORMWRIGHT_DATA_DIR=/data PYTHONUNBUFFERED=1
USER formwright
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["formwright", "serve", "--host", "0.0.0.0"]
