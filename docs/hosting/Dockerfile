# In a clone:
#   docker build -t grout -f docs/hosting/Dockerfile .
#   docker run -p 8000:8000 -v grout:/data grout
FROM node:24-slim AS pack
WORKDIR /grout
COPY . .
RUN npx -y deno@2.9.6 task pack

FROM node:24-slim
COPY --from=pack /grout/grout-*.tgz /tmp/grout.tgz
RUN npm install -g /tmp/grout.tgz && rm /tmp/grout.tgz && install -d -o node /data
USER node
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["grout"]
CMD ["serve", "--host", "0.0.0.0", "--data", "/data"]
