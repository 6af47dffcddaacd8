# A GitLab job that checks a .NET library. Set the CI/CD variable AWAITCHECK_GIT_URL to where you
# get awaitcheck from, and DOTNET_SDK_IMAGE to a Debian or Ubuntu image with the .NET SDK 10.
awaitcheck:
  image: $DOTNET_SDK_IMAGE
  before_script:
    - git clone --depth 1 "$AWAITCHECK_GIT_URL" /tmp/awaitcheck
    - /tmp/awaitcheck/tools/install /usr/local
  script:
    - awaitcheck run src/Acme --output junit.xml --output awaitcheck.html
  artifacts:
    when: always
    paths:
      - awaitcheck.html
    reports:
      junit: junit.xml
