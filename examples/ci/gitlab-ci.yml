# Add to .gitlab-ci.yml, and set two CI/CD variables: SYSPLEX_TOOLS_URL to the URL
# of a static release archive, and SYSPLEX_TOOLS_SHA256 to its checksum.
# This example was not run on GitLab.
sysplex-lint:
  stage: test
  image: buildpack-deps:stable-curl
  before_script:
    - curl --fail --silent --show-error --location --output /tmp/tools.tar.gz "$SYSPLEX_TOOLS_URL"
    - echo "$SYSPLEX_TOOLS_SHA256  /tmp/tools.tar.gz" | sha256sum --check
    - tar --extract --file /tmp/tools.tar.gz --directory /usr/local --strip-components 1 --wildcards '*/bin/sysplex-lint'
  script:
    - sysplex-lint check --format gitlab --output gl-code-quality-report.json --fail-on never
    - sysplex-lint check --format junit --output sysplex-lint.xml --fail-on never
    # Prints the findings to the job log and decides the result.
    - sysplex-lint check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
      junit: sysplex-lint.xml
