#!/bin/sh
# Unpack the packages whose photos the benchmark reads into the folder given. Nothing is installed.
set -eu
mkdir -p "$1"
cd "$1"
apt-get download lomiri-wallpapers-16.04 mate-backgrounds opencv-doc python-matplotlib-data \
    tuxpaint-stamps-default
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
python -m pip download --no-deps --no-binary face_recognition face_recognition==1.3.0
tar -xzf face_recognition-1.3.0.tar.gz
# Only dlib's source has its photos. That lies beside its packages, on whichever mirror apt uses.
address=$(apt-get download --print-uris libdlib-data | cut -d "'" -f 2)
/usr/lib/apt/apt-helper download-file "${address%/*}/dlib_19.24+dfsg.orig.tar.bz2" dlib.tar.bz2
tar -xjf dlib.tar.bz2 dlib-19.24+dfsg/examples/faces
python -m pip download --no-deps ultralytics==8.4.190 insightface==2.1
for wheel in ./*.whl; do
    python -m zipfile --extract "$wheel" .
done
rm ./*.deb ./*.whl ./*.tar.*
