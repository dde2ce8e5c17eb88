# UNTESTED: this image has not been built. From the top of the repository:
#   docker build -f deploy/Dockerfile -t freecell-site .
FROM python:3.13-slim

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/requirements.txt
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && rm -r /tmp/source \
    && useradd --system freecell \
    && install -d -o freecell -m 700 /data

USER freecell
ENV FREECELL_DATA_DIR=/data NUMBA_CACHE_DIR=/data/numba
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["freecell-site"]
CMD ["serve", "--host", "0.0.0.0"]
