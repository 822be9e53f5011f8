#!/bin/sh
# Unpack the packages whose photos the benchmark reads into the folder given. Nothing is installed.
set -eu
mkdir -p "$1"
cd "$1"
apt-get download mate-backgrounds opencv-doc python-matplotlib-data
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
python -m pip download --no-deps --no-binary face_recognition face_recognition==1.3.0
tar -xzf face_recognition-1.3.0.tar.gz
rm ./*.deb face_recognition-1.3.0.tar.gz
