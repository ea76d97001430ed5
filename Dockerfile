FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/treehouse
COPY requirements.txt ./
RUN /opt/treehouse/bin/pip install --no-cache-dir -r requirements.txt
COPY . ./
RUN /opt/treehouse/bin/pip install --no-cache-dir -c requirements.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --system treehouse && install -d -o treehouse -m 700 /data
COPY --from=build /opt/treehouse /opt/treehouse
ENV PATH=/opt/treehouse/bin:$PATH PYTHONUNBUFFERED=1 \
    TREEHOUSE_DATA_DIR=/data TREEHOUSE_HOST=0.0.0.0 PORT=8000
USER treehouse
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD python -c \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:$PORT/healthz', timeout=5)"
ENTRYPOINT ["treehouse"]
