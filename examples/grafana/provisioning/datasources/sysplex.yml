apiVersion: 1
datasources:
  - name: Sysplex Prometheus
    # The alert rules name this uid.
    uid: sysplex-prometheus
    type: prometheus
    access: proxy
    # The name of the service in examples/docker. Elsewhere, put your own Prometheus here.
    url: http://prometheus:9090
    jsonData:
      timeInterval: 30s
