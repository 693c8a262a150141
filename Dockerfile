FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home --uid 1000 inkcoach \
    && install -d -o inkcoach -m 700 /data
USER inkcoach
ENV INKCOACH_DATA=/data NUMBA_CACHE_DIR=/data/kernels PYTHONUNBUFFERED=1
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["inkcoach"]
CMD ["serve"]
